// Patterns are relative to the repository's root, where tests/run calls ESLint.
import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/target/', 'tests/results/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['app/codemirror/**'], languageOptions: { globals: globals.browser } },
  { files: ['app/core/**'], languageOptions: { globals: globals.node } },
  { files: ['static/**'], languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  { files: ['static/sandbox/**'], languageOptions: { globals: { app: 'readonly', mermaid: 'readonly' } } },
  {
    files: ['tests/**'],
    // Tests run in Node, and hand functions to the page.
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
    // Playwright reads a fixture's needs from its first parameter, even when there are none.
    rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] },
  },
];
