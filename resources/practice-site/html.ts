/** Markup that is safe to send. Only the `html` tag makes one, so a plain string is always text. */
class Html {
  readonly markup: string

  constructor(markup: string) {
    this.markup = markup
  }
}
export type { Html }

/** `false` and `undefined` render as nothing, which allows `${condition && html`…`}`. */
type Content = Html | string | number | false | undefined | Content[]

function render(content: Content): string {
  if (content instanceof Html) return content.markup
  if (Array.isArray(content)) return content.map(render).join('')
  if (content === false || content === undefined) return ''
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

export function html(literals: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(literals.map((literal, index) => literal + render(values[index])).join(''))
}
