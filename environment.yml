# The programs that `npm start`, `npm test` and the benchmarks use. Those missing from PATH are installed into .tools/.
channels:
  - conda-forge
dependencies:
  - go=1.26
  - delve=1.26
  - terraform=1.15
  - opentofu=1.11
  - code-server=4.114
  - powershell=7
  - fish
  - zsh
  - terragrunt
  - tflint
  - groovy
  - make
