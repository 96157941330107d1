import { execa } from 'execa';
import { each, module, testCases, type Case } from '../support/values.ts';

const names = { names: ['a', 'b'] };
const plan = '\nplan:\n\tterraform plan';

const cases: Case[] = [
  [`N = ["a","b"]${plan} -var "names=$(N)"`, 'quotes', names],
  [`N := ["a","b"]${plan} -var names=\${N}`, 'quotes', names],
  [`N ?= ["a", "b"]${plan} -var names=$(N)`, 'split', names],
  [`N = a b${plan} -var 'names=$(N)'`, 'syntax', names],
  [`N = a,b${plan} -var "names=$(N)"`, 'syntax', names],
  [`N = '["a","b"]'${plan} -var 'names=$(N)'`, 'quotes', names],
  [`export TF_VAR_names = '["a","b"]'${plan}`, 'quotes', names],
  [`export TF_VAR_label = "x"${plan}`, 'quotes', { label: 'x' }],
  [`export TF_VAR_size = 3 # nodes${plan}`, 'type'],
  [`TF_VAR_names := a,b\nexport${plan}`, 'syntax', names],
  [`plan: export TF_VAR_names = a,b${plan}`, 'syntax', names],
  [`all: N = a,b\nall: plan${plan} -var 'names=$(N)'`, 'syntax', names],
  [`V = -input=false\nV += -var names=["a","b"]${plan} \\\n\t  $(V)`, 'quotes', names],
  [`ifeq ($(E),prod)\nN = ["a"]\nelse\nN = a,b\nendif${plan} -var 'names=$(N)'`, 'syntax', names],
  [`define tf\n@terraform $(1) -var names=$(2)\nendef\nplan:\n\t$(call tf,plan,["a"])`, 'quotes'],
  [`N = a b${plan} -var 'names=[$(foreach n,$(N),"$(n)")]'`, 'syntax'],
  [`TF ?= terraform\nplan:\n\t@A=a; $(TF) plan -var "names=["$$A","b"]"`, 'quotes', names],
  [`TF_VAR_label = x${plan}`, 'lost', { label: 'x' }],
  [`NAME = x${plan} -var label=$NAME`, 'lost', { label: 'x' }],
  [`${plan} -var lable=x`, 'undeclared', { label: 'x' }],
  [{ Makefile: '.ONESHELL:\nplan:\n\tcd a\n\tterraform plan -var names=a,b\n', 'a/main.tf': module }, 'syntax', names],
  [{ Makefile: `include .env\nexport${plan}\n`, '.env': `TF_VAR_names='["a","b"]'\n` }, 'quotes', names],

  [`N = ["a","b"]${plan} -var 'names=$(N)'`, 'ok', names],
  [`N = '["a", "b"]'${plan} -var names=$(N)`, 'ok', names],
  [`N = [\\"a\\",\\"b\\"]${plan} -var "names=$(N)"`, 'ok', names],
  [`export N = ["a", "b"]${plan} -var "names=$$N"`, 'ok', names],
  [`export TF_VAR_names = [ \\\n  "a", \\\n  "b" ] # two${plan}`, 'ok', names],

  [`N = a,b\nN = ["a","b"]${plan} -var 'names=$(N)'`, 'ok', names],
  [`c := ,\nN = a,b${plan} -var 'names=["$(subst $(c),"$(c)",$(N))"]'`, 'ok', names],
  [
    `c := ,\ne :=\ns := $(e) $(e)\nN = a b${plan} -var 'names=[$(subst $(s),$(c),$(patsubst %,"%",$(N)))]'`,
    'ok',
    names,
  ],
  [`N = $(shell echo '["a","b"]')${plan} -var 'names=$(N)' $(if $(X),-var 'tags=$(X)')`, 'ok', names],
  [`${plan} -var tags={a=1,b=2}`, 'ok', { tags: { a: '1', b: '2' } }],
  [
    { Makefile: 'plan:\n\tcd a\n\tterraform plan -var label=x\n', 'a/main.tf': '', 'main.tf': module },
    'ok',
    { label: 'x' },
  ],
];

describe('makefiles, run by make with real Terraform', () => {
  testCases(
    cases,
    (script) => ({ Makefile: `${script}\n` }),
    each(async (cwd) => (await execa('make', ['-s'], { cwd, all: true, reject: false, stdin: 'ignore' })).all),
  );
});
