"""What a student meets in their own kernel: checks, help with errors, progress and resuming."""
