import {
  type ChatHistoryItem,
  type ChatWrapper,
  type LlamaModel,
  QwenChatWrapper,
  resolveChatWrapper,
  type Token,
} from 'node-llama-cpp'
import type { PlainChat } from '../replies/json-prompt.ts'

export interface TokenizedChat {
  tokens: Token[]
  /** How many of them any task with the same tools starts with. */
  shared: number
  /** How many of them the next prompt will start with. Templates write the open turn and past ones differently. */
  lasting: number
}

const OPEN_TURN: ChatHistoryItem = { type: 'model', response: [] }

/** A model's chat template, with thinking off: the reply has a short thought, and a long one takes minutes on a laptop. */
export class Template {
  private readonly wrapper: ChatWrapper

  constructor(private readonly model: LlamaModel) {
    this.wrapper = wrapperWithoutThinking(model)
  }

  tokenize({ system, turns }: PlainChat): TokenizedChat {
    const start: ChatHistoryItem = { type: 'system', text: system }
    const history = turns.map(({ role, content }): ChatHistoryItem =>
      role === 'user' ? { type: 'user', text: content } : { type: 'model', response: [content] },
    )
    const tokens = this.tokensOf([start, ...history])
    const commonLength = (items: ChatHistoryItem[]): number => {
      const other = this.tokensOf([...items, { type: 'user', text: '.' }])
      return tokens.findIndex((token, index) => token !== other[index] || index === tokens.length - 1)
    }
    return {
      tokens,
      shared: commonLength([start]),
      lasting: commonLength([start, ...history, { type: 'model', response: ['{}'] }]),
    }
  }

  private tokensOf(history: ChatHistoryItem[]): Token[] {
    const { contextText } = this.wrapper.generateContextState({ chatHistory: [...history, OPEN_TURN] })
    return contextText.tokenize(this.model.tokenizer)
  }
}

function wrapperWithoutThinking(model: LlamaModel): ChatWrapper {
  const { architecture } = model.fileInfo.metadata.general
  if (architecture.startsWith('qwen3')) {
    return new QwenChatWrapper({ thoughts: 'discourage', variation: architecture.startsWith('qwen35') ? '3.5' : '3' })
  }
  return resolveChatWrapper(model, {
    customWrapperSettings: { gemma4: { reasoning: false }, jinjaTemplate: { reasoning: false } },
  })
}
