import type { Picture } from '../../../shared/results/sources.ts'
import type { Message, Prompt } from '../model.ts'

export interface PictureLimit {
  side: number
  /** Anthropic counts a picture's size as it is sent, in base64. */
  characters: number
}

/** `cutTo` is set when only the picture's top left corner is left. */
export interface FittedPicture {
  picture: Picture
  cutTo?: { width: number; height: number }
}

/** Anthropic's limits, which are the lowest of the services'. */
const USUAL: PictureLimit = { side: 8000, characters: 5_000_000 }
/** For a server that has refused a picture's size, as Anthropic does once a prompt holds more than twenty. */
const SMALL: PictureLimit = { side: 2000, characters: 1_000_000 }

/** A picture is sent again at every turn. */
const fitted = new WeakMap<Picture, FittedPicture & { limit: PictureLimit }>()

/** The prompt with each of its pictures within what a server takes. */
export async function withPicturesFitted(prompt: Prompt, onlySmall: boolean): Promise<Prompt> {
  const limit = onlySmall ? SMALL : USUAL
  const fit = async (message: Message): Promise<Message> => {
    if (message.role !== 'tool' || !message.image || surelyFits(message.image, limit)) return message
    const { image } = message
    if (fitted.get(image)?.limit !== limit) {
      const { fitPicture } = await import('./fit-picture.ts')
      fitted.set(image, { ...fitPicture(image, limit), limit })
    }
    const { picture, cutTo } = fitted.get(image)!
    const note = cutTo && `\nThe picture is cut to its first ${cutTo.width}×${cutTo.height} px. Scroll to see the rest.`
    return { ...message, image: picture, text: message.text + (note ?? '') }
  }
  return { ...prompt, messages: await Promise.all(prompt.messages.map(fit)) }
}

/** A PNG file states its width and height in bytes 16 to 23. */
function surelyFits({ base64, mimeType }: Picture, { side, characters }: PictureLimit): boolean {
  if (base64.length > characters || mimeType !== 'image/png') return false
  const header = Buffer.alloc(24)
  header.write(base64.slice(0, 32), 'base64')
  return header.readUInt32BE(16) <= side && header.readUInt32BE(20) <= side
}
