import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { build, type Rolldown } from 'vite'
import { ROOT } from './errand.ts'
import type { Site } from './site.ts'

function serve(site: Site, path: string, content: string) {
  const isStyle = path.endsWith('.css')
  const headers = { 'content-type': `text/${isStyle ? 'css' : 'javascript'}; charset=utf-8` }
  const url = site.route(`/${path}`, (_, response) => response.writeHead(200, headers).end(content))
  return isStyle ? `<link rel=stylesheet href="${url}">` : `<script src="${url}"></script>`
}

/** Serves files of node_modules, and gives the tags that load them. */
export function fromPackages(site: Site, ...paths: string[]) {
  return paths.map((path) => serve(site, path, readFileSync(join(ROOT, 'node_modules', path), 'utf8'))).join('')
}

/** Bundles a file of e2e/fixtures with what it imports, and gives the tag that loads it. */
export async function bundled(site: Site, name: string) {
  const lib = { entry: join(ROOT, 'e2e', 'fixtures', name), name: 'fixture', formats: ['iife' as const] }
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'warn',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: { lib, write: false },
  })) as Rolldown.RolldownOutput[]
  return serve(site, `${name}.js`, output[0].code)
}
