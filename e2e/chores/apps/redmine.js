const idOf = ({ all }, subject) => all('issues/', { subject })[0].id

/** @type {import('../judge.js').Chore[]} */
export const redmine = [
  {
    name: 'open an issue',
    start: '/projects/library/issues',
    values: {
      subject: ['Fix the lamp', 'Order chairs'],
      text: ['It flickers.', 'We need ten.'],
      person: ['Maria Reed', 'Tom Reed'],
      due: ['2031-03-14', '2031-11-02'],
    },
    async show(user, { subject, text, person, due }) {
      const [year, month, day] = due.split('-')
      await user.click('#content a.new-issue')
      await user.type('#issue_subject', subject)
      await user.type('#issue_description', text)
      await user.choose('#issue_assigned_to_id', person)
      await user.click('#issue_due_date', { position: { x: 10, y: 10 } })
      await user.keys(month + day + year)
      await user.button('Create')
    },
    isRight: ({ only, all }, { subject, text, person, due }) =>
      only('issues/', {
        subject,
        description: text,
        due_date: due,
        assigned_to_id: all('users/', { firstname: person.split(' ')[0] })[0].id,
      }),
  },
  {
    name: 'resolve an issue with a note',
    start: '/projects/library/issues',
    values: { subject: ['Clean the desk', 'Measure the hall'], note: ['Done at last.', 'It is nine metres.'] },
    async show(user, { subject, note }) {
      await user.link(subject)
      await user.link('Edit')
      await user.choose('#issue_status_id', 'Resolved')
      await user.type('#issue_notes', note)
      await user.button('Submit')
    },
    isRight: ({ only }, { subject, note }) =>
      only('issues/', { subject, status_id: 3 }) && only('journals', { notes: note }),
  },
  {
    name: 'log time',
    start: '/projects/library/issues',
    values: {
      subject: ['Paint the stairs', 'Clean the hall'],
      hours: ['2.5', '4'],
      comment: ['First coat', 'Windows too'],
    },
    async show(user, { subject, hours, comment }) {
      await user.link(subject)
      await user.link('Log time')
      await user.type('#time_entry_hours', hours)
      await user.type('#time_entry_comments', comment)
      await user.choose('#time_entry_activity_id', 'Design')
      await user.button('Create')
    },
    isRight: (outcome, { subject, hours, comment }) =>
      outcome.only('time_entries', { issue_id: idOf(outcome, subject), hours, comments: comment }),
  },
  {
    name: "raise a priority from a row's menu",
    start: '/projects/library/issues',
    values: { subject: ['Measure the desk', 'Paint the hall'] },
    async show(user, { subject }) {
      await user.click(user.row(subject).locator('td.status'), { button: 'right' })
      await user.hover('#context-menu a.submenu:text-is("Priority")')
      await user.click('#context-menu a:text-is("Urgent")')
    },
    isRight: ({ only, all }, { subject }) =>
      only('issues/', { subject, priority_id: all('enumerations', { name: 'Urgent' })[0].id }),
  },
  {
    name: "look up an issue's author",
    start: '/projects/library/issues',
    values: { subject: ['Paint the desk', 'Paint the shelves'] },
    async show(user, { subject }) {
      await user.link(subject)
      await user.point('.issue p.author a.user')
    },
    isRight: ({ answers }) => answers('Tom Reed', 'Maria Reed'),
  },
]
