import { randomUUID } from 'node:crypto'
import { session, type DownloadItem, type Session, type WebContents } from 'electron'
import { judgeRequests, type RequestJudge } from './request-hook.ts'

export interface ProfileEvents {
  request: RequestJudge
  download(item: DownloadItem, contents: WebContents): void
  permissionRefused(permission: string, contents: WebContents): void
}

const GRANTED = new Set(['clipboard-sanitized-write'])

/** Cookie jars. Electron's defaults grant every permission and name Electron in the user agent. */
export class Profiles {
  private readonly prepared = new Map<string, Session>()

  constructor(private readonly events: ProfileEvents) {}

  session(id: string): Session {
    if (!this.prepared.has(id)) this.prepared.set(id, this.prepare(`persist:${id}`))
    return this.prepared.get(id)!
  }

  /** Every profile that is kept on disk. */
  sessions(): Session[] {
    return [...this.prepared.values()]
  }

  /** Held in memory only. */
  throwaway(): Session {
    return this.prepare(randomUUID())
  }

  private prepare(partition: string): Session {
    const profile = session.fromPartition(partition)
    profile.setUserAgent(profile.getUserAgent().replace(/ (Electron|Errand)\/\S+/gi, ''))
    // The spell checker would fetch dictionaries from Google.
    profile.setSpellCheckerLanguages([])
    profile.setPermissionCheckHandler((_, permission) => GRANTED.has(permission))
    profile.setPermissionRequestHandler((contents, permission, answer) => {
      if (!GRANTED.has(permission)) this.events.permissionRefused(permission, contents)
      answer(GRANTED.has(permission))
    })
    profile.on('will-download', (_, item, contents) => this.events.download(item, contents))
    judgeRequests(profile, this.events.request)
    return profile
  }
}
