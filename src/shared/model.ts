import { z } from 'zod'

export const modelChoiceSchema = z.discriminatedUnion('kind', [
  /** One of the models that Errand can download. */
  z.object({ kind: z.literal('download'), id: z.string() }),
  /** A GGUF file that the user already has. */
  z.object({ kind: z.literal('file'), path: z.string().min(1) }),
  /** An OpenAI-compatible `/v1`. With no name, the server's default model answers. */
  z.object({
    kind: z.literal('server'),
    url: z.url({ protocol: /^https?$/, error: 'The server address must start with http:// or https://' }),
    name: z.string(),
  }),
])

export type ModelChoice = z.infer<typeof modelChoiceSchema>

export interface DownloadableModel {
  id: string
  name: string
  bytes: number
  receivedBytes: number
  /** `absent` with some bytes received is a paused download. */
  state: 'absent' | 'downloading' | 'verifying' | 'ready' | 'failed'
  error?: string
}

export interface ModelState {
  choice: ModelChoice
  /** The chosen model's name, for display. */
  name: string
  /** False only when the model runs inside Errand or on a loopback server. */
  leavesComputer: boolean
  downloads: DownloadableModel[]
}
