// The extension imports this at activation, so it imports nothing itself.

export type Host = 'shell' | 'dotenv' | 'powershell' | 'batch' | 'make' | 'docker' | 'jenkins' | 'yaml';

const HOSTS: [RegExp, Host?][] = [
  [/\.(?:sh|bash)$|^\.envrc$/, 'shell'],
  [/\.psm?1$/, 'powershell'],
  [/\.(?:bat|cmd)$/i, 'batch'],
  [/\.ya?ml$/, 'yaml'],
  [/^(?:GNUmakefile|[Mm]akefile)$|\.mk$/, 'make'],
  [/\.(?:md|txt|dockerignore)$/],
  [/^(?:Dockerfile|Containerfile)|\.[Dd]ockerfile$/, 'docker'],
  [/^Jenkinsfile|\.(?:[Jj]enkinsfile|groovy)$/, 'jenkins'],
  [/^\.env\.|\.env$/, 'dotenv'],
  // Only with a shell's shebang: see `mayPassValues`.
  [/^[\w-]+$/, 'shell'],
];

/** The files that `hostOf` knows, for an editor's document selectors. */
export const scriptGlobs = [
  '**/*.{sh,bash,ps1,psm1,bat,cmd,BAT,CMD,yml,yaml,mk,Dockerfile,dockerfile,Jenkinsfile,jenkinsfile,groovy,env}',
  '**/{.envrc,.env,.env.*,Makefile,makefile,GNUmakefile,Dockerfile*,Containerfile*,Jenkinsfile*}',
];

/** The language of a file that may run Terraform or set its environment. */
export function hostOf(file: string): Host | undefined {
  const name = file.slice(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
  return HOSTS.find(([pattern]) => pattern.test(name))?.[1];
}

export const namesTerraform = (text: string): boolean => /terra(?:form|grunt)|tofu/i.test(text);

/** Whether a script may itself pass variables, and not only to another program such as Packer. */
export const givesValues = (text: string): boolean =>
  /TF_?VARS?_|TF_CLI_ARGS/i.test(text) ||
  (/-var\b|\.tfvars|--env-file|\.env\b|(?:source|include|\.) \S*(?:env|vars|conf|settings)/.test(text) &&
    namesTerraform(text));

/** A pipeline's reference to another file of its repository: an action, a workflow, a template or an include. */
export const LOCAL_REFERENCE =
  /\buses: *['"]?(\.\/[^\s'",}]*)|(?:\btemplate:|\blocal:|^include:|^ *-) +['"]?([\w./-]+\.ya?ml)(?:@self)?['"]? *$/gm;

/** Whether a script may pass variables, itself or through a file that it refers to. */
export const mentionsTerraform = (text: string): boolean => givesValues(text) || text.search(LOCAL_REFERENCE) >= 0;

/** Whether YAML can be a pipeline. Most is not, and parsing it is the cost. */
const mayBePipeline = (text: string): boolean =>
  /^(?:jobs|steps|stages|runs|include|extends|phases|services|tasks):|\bscript:/m.test(text);

/** Whether a file is a script or pipeline that is worth tracing. */
export function mayPassValues(file: string, text: string): boolean {
  const host = hostOf(file);
  const needsShebang = host === 'shell' && !/\.\w+$/.test(file);
  if (!host || (needsShebang && !/^#!.*\b(?:ba|da)?sh\b/.test(text))) return false;
  return host === 'yaml' ? mayBePipeline(text) && mentionsTerraform(text) : givesValues(text);
}
