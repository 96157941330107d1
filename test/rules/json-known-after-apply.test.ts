import { casesFor } from '../support/rule-cases.ts';

describe('json-known-after-apply', () => {
  const { flags, passes } = casesFor('json-known-after-apply');
  const board = (value: string, more = '') =>
    `resource "grafana_folder" "f" { title = "a" }\n${more}\nresource "grafana_dashboard" "d" {\n ${value}\n}`;
  flags('a computed attribute', board('«config_json» = jsonencode({ folder = grafana_folder.f.uid })'), {
    severity: 'info',
    says: /grafana_folder.f.uid.*StateFunc/,
  });
  flags(
    'through a local and a loop',
    board(
      '«config_json» = "{\\"a\\": [%{ for x in var.xs }\\"${local.uid}\\",%{ endfor }1]}"',
      'locals { uid = upper(grafana_folder.f.uid) }',
    ),
    { says: /grafana_folder.f.uid/ },
  );
  flags(
    'through a data source',
    board('«config_json» = data.some_thing.t.json', 'data "some_thing" "t" { id = grafana_folder.f.id }'),
    { says: /grafana_folder.f.id/ },
  );
  flags(
    "through a local module's output",
    {
      'main.tf': board('«config_json» = jsonencode([module.m.o])', 'module "m" { source = "./m" }'),
      'm/main.tf': 'resource "a_b" "c" {}\noutput "o" { value = a_b.c.id }',
    },
    { says: /module.m.a_b.c.id/ },
  );
  passes(
    'an argument that the configuration sets',
    board('config_json = jsonencode({ folder = grafana_folder.f.title })'),
  );
  passes(
    'the known part of an object',
    board('config_json = jsonencode([local.o.a])', 'locals { o = { a = var.a, b = grafana_folder.f.uid } }'),
  );
  passes(
    'a data source that is read while planning',
    board('config_json = data.some_thing.t.json', 'data "some_thing" "t" { id = "a" }'),
  );
  passes('an argument that is not JSON', board('folder = grafana_folder.f.uid'));
});
