- id: terradelve
  name: terradelve check
  description: Finds broken JSON in Terraform templates, and values that will not reach Terraform as they were meant.
  entry: terradelve check
  language: node
  # Changing or deleting one file can break a template or a script elsewhere.
  always_run: true
  pass_filenames: false
