name: minelab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.21
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.2
  - matplotlib-base>=3.8
  - nbval>=0.11
  - pytest>=8
  - pytest-xdist>=3.5
  - tqdm>=4.66
  - pip
  - pip:
      - -e .[test]
