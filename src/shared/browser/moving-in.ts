export const BELONGINGS = ['signIns', 'passwords', 'bookmarks', 'history'] as const
/** What can be brought from another browser. */
export type Belonging = (typeof BELONGINGS)[number]

/** A profile of another browser on this computer. */
export interface OtherProfile {
  id: string
  browser: string
  /** It is empty for a browser's only profile. */
  name: string
}

/** Why a cookie, password, bookmark or page stays behind. */
export type Obstacle = 'google' | 'bound' | 'partitioned' | 'undecipherable' | 'invalid' | 'notWeb' | 'differs'

/** What a profile holds, as far as can be told without the keychain. Sign-ins are counted in sites. */
export interface Survey {
  found: Record<Belonging, { count: number; problem?: string }>
  /** The sites with cookies, most visited first. */
  sites: { site: string; obstacle?: Obstacle }[]
  /** Whether Firefox's passwords are behind a primary password. */
  needsPassword: boolean
}

export interface Choice {
  /** The sites whose sign-ins are wanted. */
  sites: string[]
  also: Exclude<Belonging, 'signIns'>[]
  primaryPassword?: string
}

export interface Tally {
  added: number
  known: number
  /** For sign-ins, these count cookies. */
  leftOut: Partial<Record<Obstacle, number>>
}

export interface MoveReport {
  brought: Partial<Record<Belonging, Tally>>
  /** What is being written now. */
  underWay?: Belonging
}
