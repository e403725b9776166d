const CONTROL = /^\s*- '?(\w+)(?: "((?:[^"\\]|\\.)*)")?.*?\bref=(\w+)/gm

/**
 * The controls in the indented list that both Playwright and agent-browser print.
 * @param {string} snapshot
 */
export function outlineControls(snapshot) {
  return [...snapshot.matchAll(CONTROL)].map(([, role, name = '', ref]) => ({ ref, role, name }))
}
