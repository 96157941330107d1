import * as fs from 'node:fs';
import path from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Analyzer } from '../../../src/analysis/analyzer.ts';
import { scratch } from '../../support/scratch.ts';

/** Opens the file that has a `‸` in it, and gives the arguments for a question about that place. */
export async function cursorIn(files: Record<string, string>) {
  const [name, marked] = Object.entries(files).find(([, text]) => text.includes('‸'));
  const text = marked.replace('‸', '');
  const root = scratch({ ...files, [name]: text });
  const file = path.join(root, name);
  const analyzer = new Analyzer(fs);
  analyzer.session.roots = [root];
  analyzer.session.setText(file, text);
  await analyzer.session.diagnose();
  const document = TextDocument.create('', '', 0, text);
  return { analyzer, root, document, at: [file, document.positionAt(marked.indexOf('‸'))] as const };
}

export const variables = `
variable "net" {
  description = "The *network*."
  type = object({
    name    = string
    subnets = list(object({ cidr = string, public = optional(bool, false) }))
  })
  default = { name = "main", subnets = [{ cidr = "10.0.0.0/24" }, { cidr = "10.0.1.0/24" }] }
}
variable "zones" { type = list(string) }
variable "token" {
  default   = "hunter2"
  sensitive = true
}
`;

export const caller = `${variables}
locals {
  out = templatefile("\${path.module}/t/a.json.tftpl", {
    net   = var.net
    zones = var.zones
    token = var.token
    role  = "role/\${aws_iam_role.x.name}"
  })
}
resource "aws_iam_role" "x" {}
`;
