# Every rule but NER. The versions are those of requirements.txt.
channels:
  - conda-forge
dependencies:
  - python=3.14
  - jinja2=3.1.6
  - lazy-loader=0.6
  - markupsafe=3.0.4
  - networkx=3.7
  - openpyxl=3.1.5
  - rich=15.0.0
  - pip=26.2.1
  - pip:
      # conda-forge lacks these versions, or would install a second NumPy for them.
      - chardet==7.9.0
      - gudhi==3.13.0
      - langdetect==1.0.9
      - lxml==6.2.1
      - mammoth==1.13.1
      - markdown-it-py==4.4.0
      - matplotlib==3.11.2
      - mdit-py-plugins==0.8.0
      - msgspec==0.23.0
      - numpy==2.6.0
      - pandas==3.1.2
      - platformdirs==4.16.0
      - pooch==1.9.0
      - pydantic==2.14.4
      - pyyaml==6.0.5
      - scikit-learn==1.10.0
      - scipy==1.18.1
