import type { Span } from '../hcl/syntax.ts';
import { attributeOf, constantString } from '../hcl/tree.ts';
import type { Module } from '../module/module.ts';
import { blocksOfType } from '../module/providers.ts';
import type { ConfigFile } from '../module/workspace.ts';
import type { Report, Rule } from './rule.ts';
import { moduleFix, providerFix, terraformFix } from './versions/fixes.ts';
import { isRoot, providersOf } from './versions/requirements.ts';

/** `namespace/name/system`, with an optional host before it and an optional folder after it. */
const REGISTRY_SOURCE =
  /^(?!github\.com|bitbucket\.org)(?:[\w-]+(?:\.[\w-]+)+(?::\d+)?\/)?[\w-]+\/[\w-]+\/[a-z\d]+(?:\/\/.*)?$/;

const hint = ({ path: file }: ConfigFile, { start, end }: Span, message: string, fixes?: Report['fixes']): Report => ({
  severity: 'hint',
  location: { file, start, end },
  message,
  fixes,
});

export const versionConstraint: Rule = {
  id: 'version-constraint',
  summary: 'A provider, a registry module or Terraform itself has no version constraint.',
  *checkModule(module) {
    for (const call of module.calls.values()) {
      const source = attributeOf(call.block, 'source');
      if (!source || attributeOf(call.block, 'version') || !REGISTRY_SOURCE.test(constantString(source.value) ?? ''))
        continue;
      const message =
        'This module has no version constraint. A fresh init takes its newest release, breaking changes included; the lock file does not cover modules. Add a version argument.';
      yield hint(module.fileOf(call, source), source.value, message, moduleFix(module, call, source));
    }
    if (isRoot(module) && module.files.every(({ errors }) => !errors.length)) yield* rootHints(module);
  },
};

function* rootHints(module: Module): Iterable<Report> {
  const providers = providersOf(module);
  for (const provider of providers.filter(({ constrained }) => !constrained)) {
    const { name, entry, use } = provider;
    const message = `The ${name} provider has no version constraint. An init without the lock file, or with -upgrade, takes its newest release, breaking changes included. Give it a version in required_providers.`;
    yield hint(
      entry?.file ?? use!.file,
      entry?.attribute.nameSpan ?? use!.block.header,
      message,
      providerFix(module, provider),
    );
  }
  const settings = blocksOfType(module, 'terraform');
  const place = settings[0] ?? providers[0]?.use;
  if (!place || settings.some(({ block }) => attributeOf(block, 'required_version'))) return;
  const message =
    'Terraform itself has no version constraint. Any release will run this configuration, even one that reads it differently. Set required_version in a terraform block.';
  yield hint(
    place.file,
    { start: place.block.start, end: place.block.start + place.block.type.length },
    message,
    terraformFix(module, place),
  );
}
