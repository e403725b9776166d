// A form's fields hide its own properties: with `<input name=role>`, `form.role` is that input. The build sends every
// access to an element's property in this folder through here (scripts/guard-forms.js), so no other code has to think of it.
// Named images and forms hide the document's properties only from the page's own scripts.

const FORM = HTMLFormElement.prototype
/** No field can hide a symbol, and asking for one is far quicker than asking for a prototype. */
const IS_FORM = Symbol('form')
Object.defineProperty(FORM, IS_FORM, { value: true })
const views = new WeakMap<HTMLFormElement, object>()

const PROTOTYPE_ONLY: ProxyHandler<HTMLFormElement> = {
  get(form, name) {
    if (name === IS_FORM) return false
    const value: unknown = Reflect.get(FORM, name, form)
    return typeof value === 'function' ? value.bind(form) : value
  },
  set: (form, name, value) => Reflect.set(FORM, name, value, form),
}

function viewOf(form: HTMLFormElement): object {
  if (!views.has(form)) views.set(form, new Proxy(form, PROTOTYPE_ONLY))
  return views.get(form)!
}

/** What to read a property from: the value itself, or for a form a view of it without its fields. */
export function unshadowed(value: unknown): unknown {
  return (value as { [IS_FORM]?: true } | undefined)?.[IS_FORM] ? viewOf(value as HTMLFormElement) : value
}

/** The same as a key, for a destructuring pattern, which has no room for a call. */
export const UNSHADOWED = Symbol('unshadowed')

// oxlint-disable-next-line no-extend-native -- this world's prototypes are Errand's alone
Object.defineProperty(Object.prototype, UNSHADOWED, {
  get(this: unknown) {
    return unshadowed(this)
  },
})
