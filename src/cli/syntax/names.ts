import type { ActionManifest } from '../../shared/socket/protocol.ts'

/** The action's name as an MCP tool. */
export function toolName({ name }: ActionManifest): string {
  return `browser_${name.replaceAll('-', '_')}`
}

/** The action's name in a script. */
export function functionName({ name }: ActionManifest): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())
}
