import fs from 'node:fs'
import path from 'node:path'
import { partsOf, textOf, withCalls } from './usage.js'

/** One model that answers, and what it has been shown. Nothing is printed for it twice. */
export class Reader {
  #system = ''
  /** @type {Set<string>} */
  #definitions = new Set()
  /** @type {Map<number, { tools: string, texts: string[] }>} */
  #shown = new Map()
  #pictures = 0

  /** @param {string} pictureFolder */
  constructor(pictureFolder) {
    this.pictureFolder = pictureFolder
  }

  /**
   * What is new to this reader in a prompt.
   * @param {number} number
   * @param {{ messages: any[], tools?: any[] }} prompt
   */
  show(number, prompt) {
    const last = this.#shown.get(number)
    const messages = prompt.messages.filter(({ role }) => role !== 'system')
    const tools = (prompt.tools ?? []).map((tool) => tool.function.name).join(' ') || 'none'
    const texts = messages.map(
      (message) => `${message.tool_call_id ?? ''} ${JSON.stringify(message.tool_calls)} ${textOf(message)}`,
    )
    this.#shown.set(number, { tools, texts })

    const lines = [...this.#newInstructions(prompt), `=== ${number}${last ? '' : ' (new)'}`]
    if (tools !== last?.tools) lines.push(`[tools on offer] ${tools}`)
    const isExtended = !last || last.texts.every((text, index) => text === texts[index])
    if (!isExtended) lines.push('[earlier messages were shortened or dropped]')
    const lastReply = messages.findLastIndex(({ role }) => role === 'assistant')
    for (const [index, message] of messages.entries()) {
      const isRewritten = !isExtended && message.role === 'user' && !last.texts.includes(texts[index])
      const isNew = !last || isRewritten || index > Math.max(lastReply, isExtended ? last.texts.length - 1 : -1)
      if (isNew) lines.push(`[${message.role}] ${withCalls(message)}`, ...this.#savePictures(message))
    }
    return lines.join('\n')
  }

  #newInstructions(prompt) {
    const [system] = partsOf(prompt)
    const lines = system === this.#system ? [] : [`[system prompt, until another is shown]\n${system}`]
    this.#system = system
    for (const { function: tool } of prompt.tools ?? []) {
      const definition = JSON.stringify(tool)
      if (!this.#definitions.has(definition)) lines.push(`[tool] ${definition}`)
      this.#definitions.add(definition)
    }
    return lines
  }

  #savePictures({ content }) {
    return (Array.isArray(content) ? content : []).flatMap((part) => {
      const [, type, data] = /^data:image\/(\w+);base64,(.*)$/s.exec(part.image_url?.url ?? '') ?? []
      if (!data) return []
      fs.mkdirSync(this.pictureFolder, { recursive: true })
      const file = path.join(this.pictureFolder, `${++this.#pictures}.${type}`)
      fs.writeFileSync(file, data, 'base64')
      return `[picture] ${file}`
    })
  }
}
