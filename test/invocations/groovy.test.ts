import path from 'node:path';
import { execa } from 'execa';
import { module, testCases, type Case } from '../support/values.ts';

const r = String.raw;
const names = { names: ['a', 'b'] };
const plan = 'terraform plan';
const ids = `def ids = 'a,b'.split(',')\n`;
const declarative = (head, steps) =>
  `pipeline {\n agent any\n ${head}\n stages { stage('Plan') { steps {\n ${steps}\n } } }\n}`;

const cases: Case[] = [
  [`${ids}sh """${plan} -var="names=$ids" """`, 'quotes', names],
  [`${ids}sh "${plan} -var 'names=\${ids}'"`, 'quotes', names],
  [`${ids}sh "${plan} -var names=\${ids}"`, 'split', names],
  [`${ids}sh "${plan} -var 'names=\${ids.join(',')}'"`, 'syntax', names],
  [`${ids}sh "${plan} -var 'names=[\${ids.join(',')}]'"`, 'syntax', names],
  [`${ids}sh '${plan} -var "names=' + ids.toList() + '"'`, 'quotes'],
  [`def ids = ['a', 'b']\nsh """${plan} -var "names=\${ids.inspect()}" """`, 'quotes', names],
  [`${ids}def q = ids.collect { "\\"$it\\"" }\nsh """${plan} -var="names=$q" """`, 'quotes', names],
  [`import groovy.json.JsonOutput\n${ids}sh "${plan} -var \\"names=\${JsonOutput.toJson(ids)}\\""`, 'quotes', names],
  [`def t = [a: 'x']\nsh(script: "${plan} -var 'tags=$t'", returnStatus: true)`, 'quotes', { tags: { a: 'x' } }],
  [
    `def t = ['a'].collectEntries { [(it): 'x'] }; t.put('b', 'y')\nsh "${plan} -var 'tags=$t'"`,
    'quotes',
    { tags: { a: 'x', b: 'y' } },
  ],
  [
    `def c = new StringBuilder('terraform')\nc.append(' plan').append(' -var')\nc << ' names=' << 'a,b'\nsh c.toString()`,
    'syntax',
  ],
  [`${ids}sh String.format("${plan} -var 'names=[%s]'", ids.join(','))`, 'syntax'],
  [
    `def t = ['a=x'].collectEntries { def (k, v) = it.split('='); [k, v] }\nsh "${plan} -var 'tags=$t'"`,
    'quotes',
    { tags: { a: 'x' } },
  ],
  [`def n = ([['a'], ['b', 'c']].flatten() - 'd').take(2)\nsh "${plan} -var 'names=$n'"`, 'quotes', names],
  [
    `def j = new groovy.json.JsonBuilder(['a', 'b']).toPrettyString()\nsh "${plan} -var \\"names=$j\\""`,
    'quotes',
    names,
  ],
  [`def v = ['1.30']\nsh "${plan} -var 'names=$v'"`, 'changed', { names: ['1.30'] }],
  [r`sh '${plan} -var "names=[\"a\",\"b\"]"'`, 'quotes', names],
  [r`sh "${plan} -var names=[\"a\",\"b\"]"`, 'quotes', names],
  [r`sh '''${plan} -var "names=[\"a\",\"b\"]" '''`, 'quotes', names],
  [r`sh """${plan} -var 'names=[\\"a\\",\\"b\\"]' """`, 'quotes', names],
  [`sh(/${plan} -var names=["a","b"]/)`, 'quotes', names],
  [
    `def go(String a, Map o = [:]) { sh "terraform $a -var 'names=\${o.ids}'" }\nnode { go('plan', [ids: ['a', 'b']]) }`,
    'quotes',
    names,
  ],
  [`def a = []\n[names: 'a,b'].each { k, v -> a << "-var '$k=$v'" }\nsh "${plan} \${a.join(' ')}"`, 'syntax'],
  [`def c = '${plan}'\nif (params.X != 'y') { c += ' -var names=a,b' }\nsh c`, 'syntax', names],
  [`${ids}withEnv(["TF_VAR_names=$ids"]) { sh '${plan}' }`, 'quotes', names],
  [`${ids}sh '${plan} -var "names=$ids"'`, 'lost'],
  [`env.TF_VAR_names = 'a,b'\nsh '${plan}'`, 'syntax', names],
  [`writeFile file: 'terraform.tfvars', text: "names = \${['a', 'b']}"\nsh '${plan}'`, 'syntax'],
  [declarative(`environment { N = '["a","b"]' }`, `sh """${plan} -var "names=\${N}" """`), 'quotes', names],
  [declarative(`environment { TF_VAR_lable = 'x' }`, `sh '${plan}'`), 'undeclared', { label: 'x' }],
  [
    declarative(`parameters { string(name: 'N', defaultValue: 'a,b') }`, `sh "${plan} -var 'names=\${params.N}'"`),
    'syntax',
  ],
  [
    declarative(`parameters { string(name: 'N', defaultValue: 'a b') }`, `sh "${plan} -var label=\${params.N}"`),
    'split',
    { label: 'a b' },
  ],
  [
    { Jenkinsfile: `node { dir('a') { sh label: 'x',\n script: '${plan} -var names=a,b' } }`, 'a/main.tf': module },
    'syntax',
    names,
  ],

  [`${ids}sh "${plan} -var 'names=\${groovy.json.JsonOutput.toJson(ids)}'"`, 'ok', names],
  [`${ids}sh "${plan} -var 'names=[\\"\${ids.join('","')}\\"]'"`, 'ok', names],
  [`${ids}def q = ids.collect { '"' + it + '"' }.join(', ')\nsh "${plan} -var 'names=[$q]'"`, 'ok', names],
  [r`${ids}def q = ids.collect { x -> "\\\"$x\\\"" }; sh """${plan} -var "names=$q" """`, 'ok', names],
  [`def q = []\nfor (x in ['a', 'b']) { q.add(/"$x"/) }\nsh "${plan} -var 'names=$q'"`, 'ok', names],
  [
    `def t = [a: 'x'].collect { k, v -> "$k=\\"$v\\"" }.join(',')\nsh "${plan} -var 'tags={$t}'"`,
    'ok',
    { tags: { a: 'x' } },
  ],
  [`def n = 'a,b'\nn = '["' + n.replace(',', '","') + '"]'\nsh "${plan} -var 'names=$n'"`, 'ok', names],
  [
    `def f(v) { if (v instanceof List) return groovy.json.JsonOutput.toJson(v); v }\nsh "${plan} -var 'names=\${f(['a', 'b'])}'"`,
    'ok',
    names,
  ],
  [
    `def s = ''\n['a', 'b'].eachWithIndex { x, i -> s += (i > 0 ? ',' : '') + /"$x"/ }\nsh "${plan} -var 'names=[$s]'"`,
    'ok',
    names,
  ],
  [
    `def p = '80,443'.tokenize(',')\nsh "${plan} -var 'ports=$p' -var enabled=\${true}"`,
    'ok',
    { ports: [80, 443], enabled: true },
  ],
  [
    `def f(m) { m.host = 'h' }\ndef s = [timeout: 1]; f(s)\nsh "${plan} -var 'server=\${groovy.json.JsonOutput.toJson(s)}'"`,
    'ok',
  ],
  [`def n = ['a', 'b']; n.replaceAll { '"' + it + '"' }\nsh "${plan} -var 'names=$n'"`, 'ok', names],
  [`def p = ['80', 'none'].findAll { it.isInteger() }\nsh "${plan} -var 'ports=$p'"`, 'ok', { ports: [80] }],
  [r`sh "${plan} -var \"names=[\\\"a\\\",\\\"b\\\"]\""`, 'ok', names],
  [`sh($/${plan} -var "names=[\\"a\\",\\"b\\"]"/$)`, 'ok', names],
  [`withEnv(['N=["a","b"]']) { sh "${plan} -var \\"names=\\$N\\"" }`, 'ok', names],
  [`withEnv(['TF_VAR_names=a,b']) { echo 'x' }\n// sh '${plan} -var x'\nsh '${plan}'`, 'ok', {}],
];

describe('Jenkinsfiles, run by real Groovy with real Terraform', () => {
  testCases(
    cases,
    (script) => ({ Jenkinsfile: `${script}\n` }),
    async (folders) => {
      const { stdout } = await execa('groovy', [
        path.join(import.meta.dirname, 'fixtures', 'steps.groovy'),
        ...folders,
      ]);
      return stdout.split('<next>');
    },
  );
});
