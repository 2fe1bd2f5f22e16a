"""From a source to its student notebook, solutions, handout, slides and site."""
