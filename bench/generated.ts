import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from './measure.ts';

const template = `{
  "name": "\${name}",
  "ports": [
%{ for i, port in ports ~}
    { "port": \${port} }%{ if i < length(ports) - 1 },%{ endif }
%{ endfor ~}
  ]
}
`;

/** Fifty lines of the usual kinds: a typed variable, locals, a JSON heredoc, a template and an output. */
const service = (id: string): string => `variable "service_${id}" {
  description = "Settings of service ${id}."
  type = object({
    name  = string
    ports = optional(list(number), [80, 443])
    tags  = optional(map(string), {})
  })
}

locals {
  name_${id}  = lower("app-\${var.service_${id}.name}")
  ports_${id} = { for port in var.service_${id}.ports : tostring(port) => port }
}

resource "aws_iam_policy" "service_${id}" {
  name   = local.name_${id}
  policy = <<-EOT
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Effect": "Allow",
        "Action": ["logs:PutLogEvents"],
        "Resource": "\${aws_cloudwatch_log_group.service_${id}.arn}:*"
      }]
    }
  EOT
}

resource "aws_cloudwatch_log_group" "service_${id}" {
  name              = "/services/\${local.name_${id}}"
  retention_in_days = length(local.ports_${id}) > 1 ? 30 : 7
  tags              = merge(var.service_${id}.tags, { Name = local.name_${id} })
}

resource "aws_ecs_task_definition" "service_${id}" {
  family = local.name_${id}
  container_definitions = templatefile("\${path.module}/container.json.tftpl", {
    name  = local.name_${id}
    ports = var.service_${id}.ports
  })
  lifecycle {
    create_before_destroy = true
  }
}

output "policy_${id}" {
  description = "The policy of service ${id}."
  value       = aws_iam_policy.service_${id}.arn
}

`;

/** A temporary folder of modules, each with files of these many lines. The first module may differ. */
export function generate(modules: number, fileLines: number[], firstFileLines = fileLines): string {
  const root = temporaryFolder();
  for (let m = 0; m < modules; m++) {
    const folder = path.join(root, `module-${m}`);
    mkdirSync(folder);
    writeFileSync(path.join(folder, 'container.json.tftpl'), template);
    (m ? fileLines : firstFileLines).forEach((lines, f) => {
      const services = Array.from({ length: lines / 50 }, (_, s) => service(`${f}_${s}`));
      writeFileSync(path.join(folder, `part-${f}.tf`), services.join(''));
    });
  }
  return root;
}
