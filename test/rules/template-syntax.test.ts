import { casesFor, policy } from '../support/rule-cases.ts';

describe('template-syntax', () => {
  const { flags, passes } = casesFor('template-syntax');
  flags('a directive left open', policy('[«%{ for x in xs }»1,]', { xs: '' }), { says: /no "endfor"/ });
  flags('a directive closed by the wrong word', policy('«%{ if on }»1«%{ endfor }»', { on: '' }));
  flags('a half-typed interpolation', policy('{"a": "${x +«}»"}', { x: '' }));
  flags('a directive that HCL lacks', policy('{"a": %{ if on }1%{ «elseif» on }2%{ endif }}', { on: '' }));
  passes('escaped sequences', policy('{"a": "$${a:b} %%{c}"}'));
});
