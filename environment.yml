# conda env create -f environment.yml && conda activate regression-course && labkit start
name: regression-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  # pyproject.toml lists the libraries, so both routes install the same course.
  - pip:
      - --editable .
