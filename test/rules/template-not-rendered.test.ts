import { casesFor } from '../support/rule-cases.ts';

describe('template-not-rendered', () => {
  const { flags, passes } = casesFor('template-not-rendered');
  const reads = (name: string, text: string, argument = 'aws_iam_policy.policy', value = `file("${name}")`) => ({
    'main.tf': `variable "bucket" {}\nresource "${argument.split('.')[0]}" "x" {\n ${argument.split('.')[1]} = ${value}\n}`,
    [name]: text,
  });
  flags('a reference', reads('a.json', '{"a": "«${var.bucket}»"}'), { severity: 'warning' });
  flags('a name in a policy', reads('a.json', '{"Statement": "«${account}»"}'));
  flags(
    'a name in a template',
    reads('a.json.tftpl', '{"a": «${port}»}', 'aws_ecs_task_definition.container_definitions'),
  );
  flags("a variable's name", reads('a.json', '{"a": "«${bucket}»"}', 'aws_sfn_state_machine.definition'));
  flags('a directive', reads('a.json', '{«%{ if a }»"a": 1%{ endif }}'));
  flags('a reference in a script', reads('a.sh', 'echo «${var.bucket}» ${HOME} ${bucket}', 'aws_instance.user_data'));
  passes('IAM variables', reads('a.json', '{"Statement": "${aws:username}${*}"}'));
  passes('Grafana variables', reads('a.json', '{"panels": "${bucket}"}', 'grafana_dashboard.config_json'));
  passes(
    'CloudFormation substitutions',
    reads('a.json', '{"Fn::Sub": "${bucket} ${Queue.Arn}"}', 'aws_cloudformation_stack.template_body'),
  );
  passes(
    'a placeholder that replace() fills',
    reads('a.tpl', '{"a": "${bucket}"}', undefined, 'replace(file("a.tpl"), "$${bucket}", var.bucket)'),
  );
  passes(
    'a file that templatestring() renders',
    reads('a.tpl', '{"a": "${bucket}"}', undefined, 'templatestring(file("a.tpl"), { bucket = 1 })'),
  );
  passes('a file given to a module', {
    'main.tf': 'module "m" {\n source = "git::x"\n policy = file("a.tpl")\n}',
    'a.tpl': '{"a": ${port}}',
  });
});
