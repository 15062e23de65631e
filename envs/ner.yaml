# Fetching the model and tagging. The versions are those of requirements*.txt.
channels:
  - conda-forge
dependencies:
  - python=3.14
  - lazy-loader=0.6
  - rich=15.0.0
  - pip=26.2.1
  - pip:
      # conda-forge lacks these versions, or would install a second NumPy for them.
      - faker==40.86.0
      - flair==0.15.1
      - huggingface-hub==0.36.2
      - langdetect==1.0.9
      - msgspec==0.23.0
      - nicknames==1.0.1
      - numpy==2.6.0
      - platformdirs==4.16.0
      - pooch==1.9.0
      - pydantic==2.14.4
      - pyyaml==6.0.5
      - scipy==1.18.1
      - tokenizers==0.22.2
      - torch==2.16.0
      - transformers==4.57.6
