/** Anything that leaves a page, a frame or a worker. */
export interface Message {
  /** `page` loads a tab's document and `frame` a frame's. A `resource` is an image, a script or the like. */
  channel: 'page' | 'frame' | 'download' | 'fetch' | 'beacon' | 'socket' | 'resource'
  /** A WebSocket frame has the method `SEND`, and the address of its connection. */
  method: string
  url: string
  body: string
  /** A hash of the whole body, when `body` is only its start. */
  digest?: string
  /** Names are in lower case. Only a `fetch` has them. */
  headers?: Record<string, string>
  /** The server sent the page here. */
  isRedirect?: boolean
  /** The address of the document or worker that sent it, as far as that tells. */
  referrer?: string
  /** The address of the frame that sent it, unless that is the top one. Only a `fetch` in an agent's tab has it. */
  frameUrl?: string
  /** Call before the message is let out or held. It settles with how the message ended. */
  fate?(): Promise<Fate>
}

/** `type` is the content type. `gave_up` means that the page stopped waiting, and `lost` that no answer came for another reason. */
export type Fate = { kind: 'answered'; status: number; type: string } | { kind: 'gave_up' | 'lost' }

export function isSafeMethod({ method }: Pick<Message, 'method'>): boolean {
  return method === 'GET' || method === 'HEAD' || method === 'OPTIONS'
}

/** It loads a tab's next page, or sends a form into a frame. */
export function isPageOrForm({ channel, method }: Pick<Message, 'channel' | 'method'>): boolean {
  return channel === 'page' || (channel === 'frame' && method !== 'GET')
}
