import { z } from 'zod'

export const none = z.undefined()
export const space = z.object({ spaceId: z.string() })
export const tab = z.object({ tabId: z.string() })
export const task = z.object({ taskId: z.string() })
