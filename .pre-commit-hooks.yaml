- id: terradelve
  name: terradelve check
  description: Finds broken JSON in Terraform templates, and values that will not reach Terraform as they were meant.
  entry: terradelve check
  language: node
  # A change in one file can break a template or a script elsewhere.
  pass_filenames: false
