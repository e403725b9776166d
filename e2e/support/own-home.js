import { mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

/**
 * The variables that give a program a home folder of its own. Errand looks for other browsers and for assistants there,
 * and must not find the developer's.
 * @param {string} home
 */
export function ownHome(home) {
  mkdirSync(home, { recursive: true })
  return {
    HOME: home,
    USERPROFILE: home,
    XDG_CONFIG_HOME: join(home, '.config'),
    APPDATA: join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(home, 'AppData', 'Local'),
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    CODEX_HOME: join(home, '.codex'),
    // X looks for its key in the home folder, unless it is told where.
    XAUTHORITY: process.env.XAUTHORITY ?? join(homedir(), '.Xauthority'),
  }
}
