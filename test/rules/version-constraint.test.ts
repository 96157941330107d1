import { casesFor } from '../support/rule-cases.ts';

describe('version-constraint', () => {
  const { flags, passes } = casesFor('version-constraint');
  const lock = 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "5.31.0"\n}\n';
  const root = (settings: string, more = '') => ({
    'main.tf': `terraform {\n  required_version = "~> 1.9"\n${settings}}\n${more}`,
    '.terraform.lock.hcl': lock,
  });
  flags(
    'an entry with no version',
    root('  required_providers {\n    «aws» = {\n      source = "hashicorp/aws"\n    }\n  }\n'),
    { severity: 'hint', fixed: 'aws"\n      version = "~> 5.31"\n    }' },
  );
  flags('an entry on one line', root('  required_providers {\n    «aws» = { source = "hashicorp/aws" }\n  }\n'), {
    fixed: 'aws", version = "~> 5.31" }',
  });
  flags('a provider with no entry', root('', '«resource "aws_vpc" "v"» {}'), {
    fixed:
      '  required_providers {\n    aws = {\n      source  = "hashicorp/aws"\n      version = "~> 5.31"\n    }\n  }\n}',
  });
  flags('a provider that is not locked', root('', '«provider "google"» {}'), { fixed: null });
  flags('Terraform itself', '«terraform» {\n  backend "s3" {}\n}', { fixed: null });
  for (const [name, text] of Object.entries({
    '.terraform-version': '1.9.8\n',
    '.tool-versions': 'nodejs 20.1.0\nterraform 1.9.8\n',
    'terraform.tfstate': '{"version": 4, "terraform_version": "1.9.8"}',
  }))
    flags(
      `Terraform itself, with ${name}`,
      { 'main.tf': '«terraform» {\n  backend "s3" {}\n}', [name]: text },
      { fixed: '{}\n  required_version = "~> 1.9"\n}' },
    );
  flags(
    'a registry module',
    {
      'main.tf': 'module "vpc" {\n  source = «"acme/vpc/aws"»\n}',
      '.terraform/modules/modules.json': '{"Modules":[{"Key":"vpc","Version":"0.4.2","Dir":".terraform/modules/vpc"}]}',
    },
    { fixed: '  version = "~> 0.4.2"' },
  );
  passes('a module that is not a root', 'resource "aws_vpc" "v" {}');
  passes(
    'other sources',
    'module "a" { source = "./a/b/c" }\nmodule "b" { source = "github.com/a/b" }\nmodule "c" { source = "git::https://a/b/c" }',
  );
  passes(
    'the built-in provider, and the old forms',
    root(
      '  required_providers {\n    aws = "~> 5.0"\n  }\n',
      'resource "terraform_data" "d" {}\nprovider "google" { version = "4.0" }',
    ),
  );
});
