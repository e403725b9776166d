const textOf = (user) => user.inFrame('iframe.tc-edit-texteditor', 'textarea')

/** @type {import('../judge.js').Chore[]} */
export const tiddlywiki = [
  {
    name: 'write a note with a tag',
    start: '/',
    values: {
      title: ['Attic', 'Pancakes'],
      tag: ['Storage', 'Breakfast'],
      text: ['The ladder is loose.', 'Two eggs and milk.'],
    },
    async show(user, { title, tag, text }) {
      await user.click('.tc-page-controls button:has(.tc-image-new-button)')
      await user.keys(title)
      await user.type('.tc-edit-add-tag input', tag)
      await user.press('Enter')
      await user.type(textOf(user), text)
      await user.click('.tc-tiddler-edit-frame button:has(.tc-image-done-button)')
    },
    isRight: ({ only }, { title, tag, text }) => only('', { title, tags: tag, text }),
  },
  {
    name: 'find a note and delete it',
    start: '/',
    values: { title: ['Flatbread', 'Garage'] },
    async show(user, { title }) {
      const note = `[data-tiddler-title="${title}"]`
      await user.type('.tc-sidebar-search input', title)
      await user.click(`.tc-search-drop-down a:text-is("${title}")`)
      await user.click(`${note} button:has(.tc-image-down-arrow)`)
      await user.confirm(`${note} .tc-drop-down button:has(.tc-image-delete-button)`)
    },
    isRight: ({ removed }, { title }) => removed('', { title }),
  },
]
