terraform {
  required_providers {
    notes = {
      source = "example.com/terradelve/notes"
    }
  }
}

provider "notes" {
  notebook = "work"
}

provider "notes" {
  alias    = "home"
  notebook = "home"
}

resource "notes_note" "standup" {
  title = "Stand-up"
  tags  = ["daily", "team"]
}

resource "notes_note" "groceries" {
  provider = notes.home
  title    = "Groceries"
  secret   = "more chocolate"
}
