terraform {
  required_providers {
    dash = {
      source = "example.com/terradelve/dash"
    }
  }
}

provider "dash" {
  account = "demo"
}

resource "dash_folder" "team" {
  title = "Platform"
}

# `terraform plan` crashes the provider here: the folder's uid is known only after apply.
resource "dash_dashboard" "latency" {
  config_json = templatefile("${path.module}/latency.json.tftpl", { folder = dash_folder.team.uid })
}
