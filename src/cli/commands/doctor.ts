import { spawnSync } from 'node:child_process'
import { accessSync, constants, existsSync } from 'node:fs'
import { dataFolder } from '../../shared/socket/data-folder.ts'
import { Client } from '../connection/client.ts'
import { hasDisplay } from '../connection/launch.ts'
import type { Printable } from '../terminal/output.ts'
import { FALLBACK_NOTICE, installedRuntime, missingElectron } from '../connection/runtime.ts'

interface Check {
  state: 'ok' | 'warning' | 'problem'
  detail: string
}

function checkElectron(): Check {
  const runtime = installedRuntime()
  if (!runtime) return { state: 'problem', detail: 'Not installed. "errand serve" gets it.' }
  if (!existsSync(runtime.electron)) return { state: 'problem', detail: missingElectron(runtime) }
  const libraries =
    process.platform === 'linux' ? spawnSync('ldd', [runtime.electron], { encoding: 'utf8' }).stdout : ''
  const missing = libraries?.match(/\S+(?= => not found)/g)
  if (missing)
    return { state: 'problem', detail: `It needs ${missing.join(', ')}. Install the system packages that hold them.` }
  return runtime.fallback ? { state: 'warning', detail: FALLBACK_NOTICE } : { state: 'ok', detail: runtime.electron }
}

function checkDisplay(): Check {
  if (hasDisplay()) return { state: 'ok', detail: 'The window can open.' }
  if (process.env.WAYLAND_DISPLAY)
    return { state: 'problem', detail: 'On Wayland, Errand needs XWayland, and DISPLAY is not set.' }
  if (spawnSync('Xvfb', ['-help']).error)
    return { state: 'problem', detail: 'There is none, and no Xvfb. Install the xvfb package.' }
  return {
    state: 'warning',
    detail: 'There is none. Errand runs under Xvfb, and whatever needs the user exits with 3.',
  }
}

function checkDataFolder(): Check {
  const folder = dataFolder()
  try {
    if (existsSync(folder)) accessSync(`${folder}/.`, constants.W_OK)
    return { state: 'ok', detail: folder }
  } catch {
    return {
      state: 'problem',
      detail: `${folder} is not a folder that you can write to. Fix that, or set ERRAND_HOME.`,
    }
  }
}

async function checkApp(): Promise<Check> {
  const status = await Client.status()
  if (!status) return { state: 'ok', detail: 'Not running. The first command starts it.' }
  const { data, text } = status
  if (!data) return { state: 'problem', detail: text }
  const detail = `Version ${data.version} on Electron ${data.electron}, process ${data.pid}, with the model ${data.model}.`
  return data.version === ERRAND_VERSION
    ? { state: 'ok', detail }
    : { state: 'warning', detail: `${detail} This command is ${ERRAND_VERSION}: run "errand quit".` }
}

export async function doctor(): Promise<Printable> {
  const checks = [
    { name: 'Electron', ...checkElectron() },
    { name: 'Display', ...checkDisplay() },
    { name: 'Data folder', ...checkDataFolder() },
    { name: 'App', ...(await checkApp()) },
  ]
  const ok = checks.every(({ state }) => state !== 'problem')
  const text = checks.map(({ name, state, detail }) => `${state.padEnd(8)} ${name.padEnd(12)} ${detail}`).join('\n')
  return { status: ok ? 'done' : 'failed', text, json: { ok, checks } }
}
