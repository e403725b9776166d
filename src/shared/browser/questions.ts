/** What a site may be allowed to do. */
export const SITE_FEATURES = [
  'camera',
  'microphone',
  'location',
  'notifications',
  'clipboard',
  'popups',
  'files',
  'ads',
] as const
export type SiteFeature = (typeof SITE_FEATURES)[number]

export interface SitePermission {
  profileId: string
  origin: string
  feature: SiteFeature
  allowed: boolean
}

/** Something that a tab of the user's must ask them. `site` is the host that it concerns. */
export type Question = { site: string } & (
  | { kind: 'permission'; features: SiteFeature[] }
  | { kind: 'application'; url: string }
  | { kind: 'alert' | 'confirm' | 'prompt'; message: string; suggestion: string; isRepeat: boolean }
  /** A proxy has no `origin`. */
  | { kind: 'signIn'; origin?: string; isPrivate: boolean; isRepeat: boolean }
  | { kind: 'leave'; isMove: boolean }
  | { kind: 'resend' }
  | { kind: 'passkey'; account: string; isLast: boolean }
  | { kind: 'hung' }
)

/** A question that is dismissed, or that its page has outlived, gets no reply at all. */
export interface Reply {
  agreed: boolean
  /** What was typed into a prompt, or a user name. */
  text?: string
  password?: string
  /** The page is to show no more dialogs. */
  silences?: boolean
}
