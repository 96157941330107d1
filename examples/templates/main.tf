# Needs no provider: `terraform plan` runs here, and fails on the template.

variable "service" {
  type    = string
  default = "checkout"
}

variable "ports" {
  type    = list(number)
  default = [8080, 9090]
}

variable "image" {
  type    = string
  default = "registry.example.com/checkout:1.4"
}

locals {
  # Open the template to see its trailing comma, and the quick fix for it.
  container = templatefile("${path.module}/container.json.tftpl", {
    name  = var.service
    image = var.image
    ports = var.ports
  })

  # This one is sound. Try "Convert to jsonencode()" on it.
  policy = <<-EOT
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Effect": "Allow",
        "Action": ["logs:PutLogEvents"],
        "Resource": "arn:aws:logs:*:*:log-group:/${var.service}:*"
      }]
    }
  EOT
}

output "container" {
  value = jsondecode(local.container)
}

output "policy" {
  value = jsondecode(local.policy)
}
