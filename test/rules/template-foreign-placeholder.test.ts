import { casesFor, heredoc, policy } from '../support/rule-cases.ts';

describe('template-foreign-placeholder', () => {
  const { flags, passes } = casesFor('template-foreign-placeholder');
  flags('an IAM variable', policy('{"a": "home/«${aws:username}»/*"}'), {
    severity: 'error',
    fixed: '$${aws:username}',
  });
  flags(
    'an IAM variable in a heredoc',
    heredoc('aws_iam_policy.policy', '{"a": "«${aws:PrincipalTag/team, \'none\'}»"}'),
    { fixed: '$${aws' },
  );
  flags('an IAM variable in a quoted string', 'locals { a = jsonencode(["«${s3:prefix}»"]) }');
  flags("Grafana's data source", policy('{"a": "«${DS_PROMETHEUS}»", "b": "«${__field.name}»"}'));
  flags("Grafana's own variable", policy('{"templating": {"list": [{"name": "job"}]}, "a": "«${job}»"}'));
  flags('a bare name in a heredoc', heredoc('grafana_dashboard.config_json', '{"a": "«${job}»"}'), {
    fixed: '$${job}',
  });
  flags('a grok pattern', policy('{"a": "«%{GREEDYDATA:rest}»"}'), { fixed: '%%{' });
  flags('shell expansions', heredoc('aws_instance.user_data', 'echo «${HOME:-/root}» «${#list[@]}» «${USER}»'));
  passes('escaped placeholders', heredoc('aws_iam_policy.policy', '{"a": "$${aws:username} %%{x} $HOME 100%"}'));
  passes('a loop variable', 'locals { a = [for HOME in ["a"] : "x${HOME}"] }');
});
