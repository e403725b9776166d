export interface Download {
  id: string
  path: string
  name: string
  /** The host that it came from. */
  site: string
  state: 'running' | 'saved' | 'cancelled' | 'failed'
  bytes: number
  /** 0 when the server did not say. */
  totalBytes: number
  startedAt: number
  /** Where it can be fetched again, and with which cookies. A saved file has none, nor has a form's or a script's. */
  source?: { url: string; jar: string }
}

/** The user is asked whether these downloads may be stopped. */
export interface DownloadWarning {
  cause: 'quit' | 'closeSpace'
  names: string[]
}

export interface DownloadsSummary {
  running: number
  /** From 0 to 1, when every running download has a known size. */
  progress?: number
  /** How many of the user's have failed since Errand started. */
  failed: number
  /** How many the user has started since Errand did. */
  started: number
  /** Rises whenever the list changes. */
  revision: number
}

const PROGRAM =
  /\.(app|appimage|appx|bat|cmd|com|command|cpl|deb|desktop|dmg|exe|(file|inet|web)loc|hta|jar|jnlp|jse?|lnk|mobileconfig|mpkg|msi|msix|pif|pkg|ps1|pyw?|reg|rpm|run|scpt|scr|sh|terminal|tool|url|vb[es]|workflow|ws[fh])$/i

/** Opening such a file would run it, so Errand only shows where it is. */
export function isProgram(name: string): boolean {
  return PROGRAM.test(name.replace(/[. ]+$/, ''))
}
