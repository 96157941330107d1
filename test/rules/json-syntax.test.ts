import assert from 'node:assert/strict';
import { casesFor, findingsIn, heredoc, policy } from '../support/rule-cases.ts';

describe('json-syntax', () => {
  const { flags, passes } = casesFor('json-syntax');
  const role = (text: string, before = '') => heredoc('aws_iam_role.assume_role_policy', text, before);
  const strings = { xs: 'type = list(string)' };
  const map = { m: 'type = map(string)' };
  const flag = { on: 'type = bool' };
  const flags2 = { a: 'type = bool', b: 'type = bool' };

  describe('in literal text', () => {
    flags('a trailing comma', role('{"a": [1, 2«,»]}'), { severity: 'error', fixed: '[1, 2]' });
    flags('each of several faults', role('{"a": 1«,»\n}'.replace('{', '{"b": «True», ')));
    flags('a missing comma', role('{"a": [1«]»\n"b": 2}'), { fixed: '[1],' });
    flags('a doubled comma', role('{"a": 1,«,» "b": 2}'), { fixed: '1, "b"' });
    flags('a leading comma', role('{"a": [«,» 1]}'), { fixed: '[ 1]' });
    flags('a missing value', role('{"a"«:» , "b": 2}'));
    flags('a missing colon', role('{"a": 1, «"b"» 2}'));
    flags('a list in braces', role('{"a": {«"x"», "y"}}'));
    flags('members in square brackets', role('{"a": ["x"«:» 1]}'));
    flags('an equals sign', role('{"a" «=» 1}'), { fixed: '"a" : 1' });
    flags('a bare key', role('{«a»: 1}'), { fixed: '{"a": 1}' });
    flags('a numeric key', role('{«80»: "http"}'), { fixed: '"80"' });
    flags('single quotes', role('{"a": «\'x\'»}'), { fixed: '"x"' });
    flags('typographic quotes', role('{«“a”»: 1}'), { fixed: '{"a": 1}' });
    flags('escaped quotes', role('{«\\"»a\\": 1}'), { fixed: '{"a": 1}' });
    flags('a quote inside a string', role('{"a": «"say "»hi""}'));
    flags('a string left open', role('{"a": «"x,»\n"b": 1}'));
    flags('a line comment', role('{\n«// why»\n"a": 1}'), { fixed: '{\n    "a"' });
    flags('a comment after a number', role('{"a": 1 «# why»\n}'), { fixed: '1\n' });
    flags('a block comment', role('{"a": 1«/* why */»}'), { fixed: '1}' });
    flags('a comment before the document', role('«# why»\n{"a": 1}'));
    flags('a Python literal', role('{"a": «None»}'), { fixed: 'null' });
    flags('a bare word', role('{"a": «Allow»}'), { fixed: '"Allow"' });
    flags('a reference with no interpolation', role('{"a": «var.name»}'), { fixed: null });
    flags('a number without its zero', role('{"a": «.5»}'));
    flags('a no-break space', role('{"a":«\u00A0»1}'), { fixed: '"a": 1' });
    flags('a regular expression', role('{"a": "^«\\»d+"}'), { fixed: '^\\\\d+' });
    flags('a path that is silently changed', role('{"a": "C:«\\»temp"}'), { severity: 'warning' });
    flags('a raw tab', role('{"a": "x«\t»y"}'), { fixed: 'x\\ty' });
    flags('a bracket of the wrong kind', role('{"a": [1«}»'));
    flags('an unclosed bracket', role('{"a": [1«]»'));
    flags('the unclosed bracket, by indentation', role('{\n  "a": {\n    "b": 1\n«}»'));
    flags('an object that runs into the next', role('[{"a": 1, «{»"b": 2}]'));
    flags('two documents', role('{"a": 1}\n«{»"b": 2}'));
    flags('the right character after an emoji', role('{"a": "🚀", "b": 1«,»}'));
    flags('a quoted string', 'resource "aws_sqs_queue" "q" {\n redrive_policy = "{\\"a\\": 1«,»}"\n}', { fixed: '1}' });
    flags('a bare key in a quoted string', 'resource "aws_sqs_queue" "q" {\n policy = "{«a»: 1}"\n}', {
      fixed: '{\\"a\\": 1}',
    });
    flags('a string in Terraform JSON', {
      'main.tf.json': '{"resource": {"aws_iam_policy": {"p": {"policy": "{\\"a\\": \\"${var.x}\\"«,»}"}}}}',
    });
    flags('a byte order mark that file() keeps', {
      'main.tf': 'locals {\n a = jsondecode(file("a.json"))\n}',
      'a.json': '\uFEFF«»{}',
    });
    passes('a byte order mark in a template', policy('\uFEFF{"a": 1}'));
    passes(
      'every escape and number',
      role('{"a": "\\"\\\\\\/\\b\\f\\n\\r\\t\\u00e9", "b": [-0.5, 1e3, 2E-2, null], "c": {}}'),
    );
  });

  describe('in loops', () => {
    flags('a comma after every element', policy('[%{ for x in xs }"${x}"«,»%{ endfor }]', strings), {
      fixed: '%{ for i, x in xs }"${x}"%{ if i < length(xs) - 1 },%{ endif }',
    });
    flags('no comma at all', policy('[%{ for x in xs }{"a": "${x}"«}»%{ endfor }]', strings), {
      severity: 'warning',
      says: /var.xs has two elements/,
      fixed: 'length(xs) - 1',
    });
    flags('a comma after every entry of a map', policy('{%{ for k, v in m }"${k}": "${v}"«,»%{ endfor }}', map), {
      fixed: 'index(keys(m), k)',
    });
    flags(
      'a comma after every element of a set',
      policy('[%{ for x in s }"${x}"«,»%{ endfor }]', { s: 'type = set(string)' }),
      { fixed: 'in tolist(s)' },
    );
    flags(
      'a bound that is off by one',
      policy('[%{ for i, x in xs }"${x}"%{ if i < length(xs) }«,»%{ endif }%{ endfor }]', strings),
    );
    flags(
      'a comma only after the first',
      policy('[%{ for i, x in xs }"${x}«"»%{ if i == 0 }«,»%{ endif }%{ endfor }]', strings),
    );
    flags(
      'a set whose key is taken for a position',
      policy('[%{ for i, x in s }%{ if i != 0 }«,»%{ endif }"${x}"%{ endfor }]', { s: 'type = set(string)' }),
    );
    flags(
      'a filter that may drop the last element',
      policy('[%{ for i, x in xs }%{ if x.on }1%{ if i < length(xs) - 1 }«,»%{ endif }%{ endif }%{ endfor }]', {
        xs: 'type = list(object({ on = bool }))',
      }),
    );
    flags(
      'the length of another list',
      policy('[%{ for i, x in xs }"${x}«"»%{ if i < length(ys) - 1 }«,»%{ endif }%{ endfor }]', {
        ...strings,
        ys: strings.xs,
      }),
    );
    flags(
      'a comma before a list that is empty by default',
      policy('["a"«,» %{ for i, x in xs }${i > 0 ? "," : ""}"${x}"%{ endfor }]', {
        xs: 'type = list(string); default = []',
      }),
      { says: /var.xs is empty/, fixed: null },
    );
    flags(
      'a join of a list that is empty by default',
      policy('["a"«,» ${join(",", formatlist("%q", xs))}]', { xs: 'type = list(string); default = []' }),
    );
    flags(
      'an inner loop',
      policy('[%{ for i, x in xs }${i > 0 ? "," : ""}[%{ for y in x }"${y}"«,»%{ endfor }]%{ endfor }]', {
        xs: 'type = list(list(string))',
      }),
    );
    flags(
      'a loop over what resources give',
      role(
        '[%{ for arn in aws_sqs_queue.q[*].arn }"${arn}"«,»%{ endfor }]',
        'resource "aws_sqs_queue" "q" { count = var.n }',
      ),
    );
    flags(
      "a loop over a remote module's output",
      role('[%{ for id in module.vpc.ids }"${id}"«,»%{ endfor }]', 'module "vpc" { source = "git::x" }'),
    );
    flags('a loop over a variable with no type', policy('[%{ for x in xs }"${x}"«,»%{ endfor }]', { xs: '' }));
    flags('a loop over a split', policy('[%{ for x in split(",", s) }"${x}"«,»%{ endfor }]', { s: 'type = string' }));
    flags(
      'a comma that trimsuffix cannot reach',
      role(
        '[${trimsuffix(local.items, ",")}]',
        'locals {\n items = "%{ for x in var.xs }1«,» %{ endfor }"\n}\nvariable "xs" { type = list(string) }',
      ),
    );
    for (const last of [
      'i < length(xs) - 1',
      'i + 1 < length(xs)',
      'i != length(xs) - 1',
      'length(xs) > i + 1',
      '(i + 1) != length(xs)',
      'index(xs, x) < length(xs) - 1',
      'x != xs[length(xs) - 1]',
      'x != element(xs, length(xs) - 1)',
      'x != element(xs, -1)',
      'x != reverse(xs)[0]',
      '!(i == length(xs) - 1)',
      'can(xs[i + 1])',
      'length(slice(xs, i + 1, length(xs))) > 0',
    ]) {
      for (const type of ['type = list(string)', ''])
        passes(
          `a comma when ${last} (${type || 'no type'})`,
          policy('[%{ for i, x in xs }"${x}"%{ if ' + last + ' },%{ endif }%{ endfor }]', { xs: type }),
        );
    }
    for (const first of ['k != keys(m)[0]', 'index(keys(m), k) > 0', 'k != element(sort(keys(m)), 0)']) {
      for (const type of ['type = map(string)', ''])
        passes(
          `a comma when ${first} (${type || 'no type'})`,
          policy('{%{ for k, v in m }%{ if ' + first + ' },%{ endif }"${k}": "${v}"%{ endfor }}', { m: type }),
        );
    }
    passes(
      'a loop over the keys',
      policy('{%{ for i, k in keys(m) }${i == 0 ? "" : ","}"${k}": "${m[k]}"%{ endfor }}', map),
    );
    passes(
      'a loop over a range',
      policy('[%{ for i in range(length(xs)) }"${xs[i]}"%{ if i < length(xs) - 1 },%{ endif }%{ endfor }]', strings),
    );
    passes(
      'a loop over a range of unknown size',
      policy('[%{ for i in range(n) }${i}%{ if i < n - 1 },%{ endif }%{ endfor }]', { n: 'type = number' }),
    );
    passes('a fixed last item', policy('[%{ for x in xs }"${x}",%{ endfor }"z"]', strings));
    passes(
      'a fixed first item',
      policy('["a"%{ for x in xs },"${x}"%{ endfor }]', { xs: 'type = list(string); default = []' }),
    );
    passes('a list that is not plainly empty', policy('["a", ${join(",", [for x in xs : jsonencode(x)])}]', strings));
    passes(
      'an empty list behind a test',
      policy('["a"%{ if length(xs) > 0 }, ${join(",", formatlist("%q", xs))}%{ endif }]', {
        xs: 'type = list(string); default = []',
      }),
    );
    passes(
      'an empty list behind count',
      policy(
        '["a", ${join(",", formatlist("%q", xs))}]',
        { xs: 'type = list(string); default = []' },
        'count = length(var.xs) > 0 ? 1 : 0',
      ),
    );
    passes(
      'a list that validation keeps to one',
      policy('[%{ for x in xs }"${x}"%{ endfor }]', {
        xs: 'type = list(string); validation {; condition = length(var.xs) == 1; }',
      }),
    );
    passes('a literal list of one', role('[%{ for x in ["a"] }"${x}"%{ endfor }]'));
    passes(
      'a loop over a list filtered first',
      policy('[%{ for i, x in [for y in xs : y if y != ""] }%{ if i > 0 },%{ endif }"${x}"%{ endfor }]', strings),
    );
    passes('a count passed beside the list', {
      ...policy(''),
      'main.tf':
        'variable "xs" { type = set(string) }\nresource "aws_iam_policy" "p" {\n policy = templatefile("p.tftpl", { xs = sort(var.xs), last = length(var.xs) - 1 })\n}',
      'p.tftpl': '[%{ for i, x in xs }"${x}"%{ if i != last },%{ endif }%{ endfor }]',
    });
    passes('a loop inside a string', policy('{"a": "%{ for x in xs }${x},%{ endfor }"}', strings));
  });

  describe('in branches', () => {
    flags('a comma before an optional item', policy('{"a": 1«,»%{ if on }"b": 2%{ endif }}', flag), {
      severity: 'warning',
      says: /var.on is false/,
      fixed: null,
    });
    flags('no comma before an optional item', policy('{"a": «1» %{ if on }"b": 2%{ endif }}', flag), { fixed: ',"b"' });
    flags('no comma after an optional item', policy('{%{ if on }"b": «2»%{ endif } "a": 1}', flag), { fixed: '2,%{' });
    flags(
      'a fault in the branch that the default skips',
      policy('{"a": 1%{ if on }, "b": [2«,»]%{ endif }}', { on: 'type = bool; default = false' }),
    );
    flags(
      'one combination of two conditions',
      policy('{%{ if a }"a": 1«,»%{ endif }%{ if b }"b": 2%{ endif }}', flags2),
      { says: /var.a is true and var.b is false/ },
    );
    flags(
      'the last of a chain',
      policy(
        '{"a": %{ if e == "x" }1%{ else }%{ if e == "y" }2%{ else }%{ if e == "z" }[3«,»]%{ else }4%{ endif }%{ endif }%{ endif }}',
        { e: 'type = string' },
      ),
    );
    flags('a value that one branch leaves out', policy('{"a"«:» %{ if on }1%{ endif }}', flag));
    flags('a bracket that only one branch closes', policy('{"a": [1%{ if on }]%{ endif }«}»', flag));
    flags('a fragment that is empty by default', policy('[1«,» ${extra}]', { extra: 'type = string; default = ""' }), {
      says: /default values/,
    });
    flags(
      'one fault among hundreds of conditions',
      policy(
        `{"a": 1${Array.from({ length: 300 }, (_, i) => `%{ if f.k${i} }, "k${i}": ${i === 217 ? '«nope»' : 1}%{ endif }`).join('')}}`,
        { f: 'type = map(bool)' },
      ),
    );
    passes(
      'a comma that needs both',
      policy('{%{ if a }"a": 1%{ endif }%{ if a && b },%{ endif }%{ if b }"b": 2%{ endif }}', flags2),
    );
    passes(
      'a test and its opposite',
      policy('{"a": %{ if e == "x" }1%{ endif }%{ if e != "x" }2%{ endif }}', { e: 'type = string' }),
    );
    passes(
      'tests that exclude each other',
      policy('{%{ if e == "x" }"a": 1%{ endif }%{ if e == "y" }"a": 2%{ endif }}', { e: 'type = string' }),
    );
    passes(
      'ranges that exclude each other',
      policy('{"a": %{ if n > 1 }1%{ endif }%{ if n <= 1 }2%{ endif }}', { n: 'type = number' }),
    );
    passes(
      'brackets that one condition opens and closes',
      policy('{"a": %{ if on }[%{ endif }1%{ if on }]%{ endif }}', flag),
    );
    passes(
      'a fragment behind a test',
      policy('[1%{ if length(extra) > 0 },%{ endif }%{ if extra != "" }${extra}%{ endif }]', {
        extra: 'type = string; default = ""',
      }),
    );
    passes(
      'a fragment that brings its own comma',
      policy('{${extra} "a": 1 ${more}}', { extra: 'type = string', more: 'type = string' }),
    );
    passes('a branch that count rules out', policy('[1, %{ if on }2%{ endif }]', flag, 'count = var.on ? 1 : 0'));
    passes(
      'values that validation covers',
      policy('{"a": %{ if e == "x" }1%{ endif }%{ if e == "y" }2%{ endif }}', {
        e: 'type = string; validation {; condition = contains(["x", "y"], var.e); }',
      }),
    );
  });

  describe('what is meant as JSON', () => {
    const broken = '{"a": 1«,»}';
    const lenient = '{"a": 1,}';
    const reads = (expression: string, before = '') =>
      `${before}\nresource "some_thing" "x" {\n  text = ${expression}\n}\n`;
    for (const argument of [
      'grafana_dashboard.config_json',
      'azurerm_policy_definition.policy_rule',
      'google_bigquery_table.schema',
      'datadog_dashboard_json.dashboard',
      'vault_generic_secret.data_json',
      'some_thing.anything',
    ])
      flags(argument, heredoc(argument, broken));
    flags('by file name', {
      'main.tf': reads('templatefile("${path.module}/a.json.tftpl", {})'),
      'a.json.tftpl': '{«a»: 1}',
    });
    flags('by a key', reads('{ "app.json" = "{«a»: 1}" }').replace('«a»: 1', '\\"a\\": 1«,»'));
    flags('by jsondecode() under try()', {
      'main.tf': reads('try(jsondecode(file("${path.module}/a.json")), {})'),
      'a.json': broken,
    });
    flags('inside base64encode()', { 'main.tf': reads('base64encode(file("a.json"))'), 'a.json': broken });
    flags('inside jsonencode()', reads('jsonencode({ policy = "{\\"a\\": 1«,»}" })'));
    flags('in a branch', { 'main.tf': reads('var.on ? null : file("a.json")', 'variable "on" {}'), 'a.json': broken });
    flags('in a local that nothing uses', 'locals {\n a = "{\\"a\\": 1«,»}"\n}');
    flags(
      'in a map of locals',
      reads('local.all[var.e]', 'variable "e" {}\nlocals {\n all = { a = "{}", b = "{\\"a\\": 1«,»}" }\n}'),
    );
    flags('in a default', 'variable "policy" {\n default = "{\\"a\\": 1«,»}"\n}');
    flags('in tfvars', {
      'main.tf': 'variable "p" { type = string }\nresource "aws_iam_policy" "p" { policy = var.p }',
      'terraform.tfvars': 'p = "{\\"a\\": 1«,»}"',
    });
    flags('for each key', {
      'main.tf':
        'resource "aws_iam_policy" "p" {\n for_each = toset(["a", "b"])\n policy = file("${path.module}/policy/${each.key}.json")\n}',
      'policy/a.json': '{}',
      'policy/b.json': broken,
      'policy/unused.json': lenient,
    });
    flags('for each unknown key', {
      'main.tf':
        'variable "n" { type = set(string) }\nresource "aws_iam_policy" "p" {\n for_each = var.n\n policy = templatefile("${path.module}/policy/${each.key}.json", {})\n}',
      'policy/a.json': '{}',
      'policy/b.json': '{}',
      'policy/c.json': broken,
    });
    flags('for each file of a set', {
      'main.tf':
        'resource "grafana_dashboard" "d" {\n for_each = fileset(path.module, "boards/**/*.json")\n config_json = file("${path.module}/${each.value}")\n}',
      'boards/a.json': '{}',
      'boards/x/b.json': broken,
    });
    flags('through format() and a local', {
      'main.tf': reads('file(format("%s/a.json", local.folder))', 'locals { folder = "${path.module}/x" }'),
      'x/a.json': broken,
    });
    flags('through template_file', {
      'main.tf': reads(
        'data.template_file.t.rendered',
        'data "template_file" "t" {\n template = file("${path.module}/t.tpl")\n vars = { a = 1 }\n}',
      ),
      't.tpl': '{"a": ${a}«,»}',
    });
    flags(
      'through templatestring()',
      reads('templatestring(local.t, { a = 1 })', 'locals { t = "{\\"a\\": $${a}«,»}" }'),
    );
    flags(
      'in a dynamic block',
      'resource "aws_iam_role" "r" {\n dynamic "inline_policy" {\n for_each = var.p\n content {\n policy = "{\\"a\\": \\"${inline_policy.value}\\"«,»}"\n}\n}\n}',
    );
    flags('in an override file', {
      'main.tf': 'resource "aws_iam_policy" "p" { policy = "{\\"b\\": 1,}" }',
      'x_override.tf': 'resource "aws_iam_policy" "p" { policy = "{\\"a\\": 1«,»}" }',
    });
    flags('in a nested template', { ...policy('[${templatefile("inner.tftpl", {})}]'), 'inner.tftpl': broken });
    passes('a fragment in a local', role('[${local.first} {"b": 2}]', 'locals { first = "{\\"a\\": 1}," }'));
    passes(
      'a fragment passed to a module',
      'module "m" {\n source = "git::x"\n statements = "{\\"a\\": 1}, {\\"b\\": 2},"\n}',
    );
    passes('a template that replace() mends', {
      'main.tf': reads('replace(file("a.json"), "/,\\\\s*}/", "}")'),
      'a.json': lenient,
    });
    passes('a placeholder that replace() fills', {
      'main.tf': reads('replace(file("a.json"), "PORT", var.port)'),
      'a.json': '{"a": PORT}',
    });
    passes('JSON read as YAML', { 'main.tf': reads('yamldecode(file("a.json"))'), 'a.json': lenient });
    passes('a test of whether text is JSON', reads('can(jsondecode(var.x))', 'variable "x" { default = "{oops" }'));
    passes('Helm values', 'resource "helm_release" "h" { values = ["{\\"a\\": 1,}"] }');
    passes('a YAML file', { 'main.tf': reads('file("a.yaml")'), 'a.yaml': lenient });
    passes(
      'settings that take comments',
      'resource "local_file" "f" {\n filename = ".vscode/settings.json"\n content = "{\\"a\\": 1,}"\n}',
    );
    passes('a Vault policy', heredoc('vault_policy.policy', '# read\npath "x/*" {\n capabilities = ["read",]\n}'));
    passes('a log filter', heredoc('aws_cloudwatch_log_metric_filter.pattern', '{ $.a = "x" }'));
    passes('an access log format', heredoc('some_thing.line', '{"status": $context.status}'));
    passes('a Go template', heredoc('some_thing.json_template', '{"a": {{ toJSON .A }}}'));
    passes(
      'a Go template that opens the text',
      heredoc('grafana_message_template.definition', '{{ define "x" }}a{{ end }}'),
    );
    passes('a webhook payload', heredoc('datadog_webhook.payload', '{"id": $ID, "tags": [$TAGS]}'));
    passes('an INI file', heredoc('azurerm_thing.settings', '[main]\na = 1'));
    passes('a shell test', heredoc('aws_instance.user_data', '[ "$a" = "b" ] && exit'));
    passes('a stream of documents', heredoc('aws_s3_object.content', '{"a": 1}\n{"a": 2}'));
    passes('a Prometheus selector', heredoc('some_thing.expr', '{"http.requests", job="a"}'));
    flags('with a single-quoted first key', heredoc('aws_secretsmanager_secret_version.secret_string', "{«'a'»: 1}"));
    flags(
      'after a foreign placeholder that is escaped',
      heredoc('aws_iam_policy.policy', '{"a": "$${aws:username}"«,»}'),
    );
    flags('in a lookup of templates', {
      'main.tf': reads(
        'templatefile(lookup(local.paths, var.e, "c.json"), {})',
        'variable "e" {}\nlocals { paths = { a = "a.json", b = "b.json" } }',
      ),
      'a.json': '{}',
      'b.json': broken,
      'c.json': '{}',
    });
    flags('in a path that a condition picks', {
      'main.tf': reads('templatefile(var.on ? "a.json" : "b.json", {})', 'variable "on" {}'),
      'a.json': '{}',
      'b.json': broken,
    });
    flags('in a path that is a default', {
      'main.tf': reads('templatefile(var.path, {})', 'variable "path" { default = "b.json" }'),
      'b.json': broken,
    });
    flags('in documents that a for expression renders', {
      'main.tf':
        'variable "xs" { type = map(string) }\nlocals { all = { for k, v in var.xs : k => templatefile("t.tpl", { v = v }) } }\nresource "aws_iam_policy" "p" {\n for_each = local.all\n policy = each.value\n}',
      't.tpl': '{«\'a\'»: "${v}"}',
    });
    flags(
      'in documents that a join puts together',
      'locals {\n a = "{\\"a\\": 1«}»"\n b = "{\\"b\\": 2}"\n}\nresource "aws_ecs_task_definition" "t" { container_definitions = "[${join(" ", [local.a, local.b])}]" }',
    );
    flags("in a local module's output", {
      'main.tf': 'module "m" { source = "./m" }\nresource "aws_iam_policy" "p" { policy = module.m.p }',
      'm/main.tf': 'output "p" { value = "{«\'a\'»: 1}" }',
    });
    it('marks a finding in a secret, so that its line is not printed', () => {
      const isSensitive = (argument: string) => findingsIn(heredoc(argument, lenient))[0].sensitive;
      assert.deepEqual(['vault_kv_secret_v2.data_json', 'aws_iam_policy.policy'].map(isSensitive), [true, undefined]);
    });
  });
  flags(
    'an empty file that is decoded',
    { 'main.tf': 'output "o" { value = jsondecode(file("${path.module}/a.json")) }', 'a.json': '«»' },
    { says: /no text/ },
  );
  flags('a Jinja placeholder that nothing fills', policy('{"a": «{{» n }}}'), { says: /nothing replaces it/ });
  describe('in text that is something else', () => {
    for (const text of ['["a", "b"] picks both.', '["a", and so on]', '["a", "b", ...]', '["a", then a comma'])
      passes(`the prose ${text}`, heredoc('a_b.note', text));
    flags('a list with a bare word', heredoc('a_b.note', '["a", «b»]'));
    const imported = (format: string, text: string) => ({
      'main.tf': `resource "azurerm_api_management_api" "a" {\n import {\n content_format = "${format}"\n content_value = file("api.json")\n}\n}`,
      'api.json': text,
    });
    passes('an API that is imported as YAML', imported('openapi', '{"a": 1,}'));
    flags('an API that is imported as JSON', imported('openapi+json', '{"a": 1«,»}'));
  });

  for (const test of ['i < length(xs)', 'i != length(xs)', 'i <= length(xs) - 1'])
    flags(
      `a comma behind ${test}`,
      policy(`[%{ for i, x in xs }"\${x}"%{ if ${test} }«,»%{ endif }\n%{ endfor }]`, strings),
      {
        fixed: '%{ if i < length(xs) - 1 },',
      },
    );
});
