terraform {
  required_version = ">= 1.4"
}

variable "sources" {
  type = list(string)
}

resource "terraform_data" "source" {
  for_each = toset(var.sources)
  input    = each.key
}
