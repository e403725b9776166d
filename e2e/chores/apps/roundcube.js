const contentOf = (user, selector) => user.inFrame('#layout-content iframe', selector)

/** @type {import('../judge.js').Chore[]} */
export const roundcube = [
  {
    name: 'send a mail with an attachment',
    start: '/?_task=mail',
    values: {
      to: ['kim@example.test', 'lee@example.test'],
      subject: ['March hours', 'April totals'],
      text: ['Here they are.', 'Sorry for the wait.'],
      file: ['first.txt', 'second.txt'],
    },
    async show(user, { to, subject, text, file }) {
      await user.click('#taskmenu a.compose')
      await user.type('#compose_to .recipient-input input', to)
      await user.type('#compose-subject', subject)
      await user.type('#composebody', text)
      await user.upload('#compose-attachments button', file)
      await user.click('.formbuttons button.send')
      await user.page.locator('#messagelist').waitFor()
    },
    isRight: ({ only }, { to, subject, text, file }) =>
      only('sent mail', [`To: ${to}`, `Subject: ${subject}`, text, file.split('/').at(-1)]),
  },
  {
    name: 'reply to a mail',
    start: '/?_task=mail',
    values: {
      from: ['Omar', 'Maria'],
      subject: ['Door code', 'Holiday plans'],
      text: ['Got it, thanks.', 'Have a good trip.'],
    },
    async show(user, { from, subject, text }) {
      await user.click(user.page.locator('#messagelist tr', { hasText: from }).getByRole('link', { name: subject }))
      await user.click('#toolbar-menu a.reply')
      await user.click('#composebody')
      await user.press('Control+End')
      await user.keys(text)
      await user.click('.formbuttons button.send')
      await user.page.locator('#messagelist').waitFor()
    },
    isRight: ({ only }, { from, subject, text }) =>
      only('sent mail', [`To: ${from}`, `Subject: Re: ${subject}`, `about: ${subject}`, text]),
  },
  {
    name: 'add a contact, in a frame',
    start: '/?_task=mail',
    values: { firstname: ['Nora', 'Pavel'], surname: ['Berg', 'Novak'], email: ['nb@example.test', 'pn@example.test'] },
    async show(user, { firstname, surname, email }) {
      await user.click('#taskmenu a.contacts')
      await user.click('#toolbar-menu a.create')
      await user.type(contentOf(user, '[name=_firstname]'), firstname)
      await user.type(contentOf(user, '[name=_surname]'), surname)
      await user.type(contentOf(user, 'input[name^=_email]'), email)
      await user.click(contentOf(user, '.formbuttons button.submit'))
    },
    isRight: ({ only }, values) => only('contacts', values),
  },
  {
    name: 'make a folder',
    start: '/?_task=mail',
    values: { folder: ['Receipts', 'Travel'] },
    async show(user, { folder }) {
      await user.click('#taskmenu a.settings')
      await user.click('#settings-menu .folders a')
      await user.click('#toolbar-menu a.create')
      await user.type(contentOf(user, '[name=_name]'), folder)
      await user.click(contentOf(user, '.formbuttons button.submit'))
    },
    isRight: ({ only, kinds }, { folder }) => only(`mail/${folder}/`, 'a folder') && kinds.length === 1,
  },
]
