import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

// The invariants of docs/architecture.md.
const editor = { group: ['vscode', 'vscode-languageclient*'], message: 'Only extension/ may use the editor API.' };
const frontEnds = {
  regex: '^(\\.\\./)+(extension|cli|server|debug)/',
  message: 'The core imports no front end.',
};
const otherFrontEnds = { regex: '^(\\.\\./)+(extension|cli)/', message: 'Front ends do not import each other.' };
const programs = {
  regex: '^(execa|node:(child_process|net|https?|http2))$',
  message: 'Analysis starts no program and uses no network.',
};
const files = { regex: '^node:fs', message: 'Rules read no files.' };
const forbid = (folders, ...patterns) => ({
  files: folders.map((folder) => `src/${folder}/**`),
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  { ignores: ['dist', '.tools'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: { process: 'readonly', URL: 'readonly' } } },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  forbid(['*'], editor, frontEnds),
  forbid(['hcl', 'module', 'invocations', 'analysis', 'logs', 'flow', 'refactor'], editor, frontEnds, programs),
  forbid(['rules'], editor, frontEnds, programs, files),
  forbid(['debug', 'server'], editor, otherFrontEnds),
  forbid(['cli'], editor),
  forbid(['extension'], { regex: '^(\\.\\./)+cli/', message: 'Front ends do not import each other.' }),
);
