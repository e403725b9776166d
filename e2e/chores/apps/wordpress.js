/** @type {import('../judge.js').Chore[]} */
export const wordpress = [
  {
    name: 'add a category from a menu that opens on hover',
    start: '/wp-admin/index.php',
    values: { name: ['Pies', 'Biscuits'], parent: ['Cakes', 'Bread'] },
    async show(user, { name, parent }) {
      await user.hover('#menu-posts > a')
      await user.click('#menu-posts a[href*=category]')
      await user.type('#tag-name', name)
      await user.choose('#parent', parent)
      await user.click('#submit')
    },
    isRight: ({ only, all }, { name, parent }) =>
      only('wp_terms', { name }) && only('wp_term_taxonomy', { parent: all('wp_terms', { name: parent })[0].term_id }),
  },
  {
    name: 'approve a comment',
    start: '/wp-admin/edit-comments.php',
    values: { author: ['Reader 6', 'Reader 4'] },
    async show(user, { author }) {
      await user.hover(user.row(author).locator('td.comment'))
      await user.click(user.row(author).locator('.approve a'))
    },
    isRight: ({ only }, { author }) => only('wp_comments', { comment_author: author, comment_approved: 1 }),
  },
  {
    name: 'rename a post with Quick Edit',
    start: '/wp-admin/edit.php',
    values: { post: ['Bagels', 'Scones'], title: ['Poppy rings', 'Cream tea'] },
    async show(user, { post, title }) {
      await user.hover(user.row(post).locator('.row-title'))
      await user.click(user.row(post).locator('.editinline'))
      await user.type('[name=post_title]', title)
      await user.click('.inline-edit-save .save')
    },
    isRight: ({ some }, { post, title }) => some('wp_posts', { post_name: post.toLowerCase(), post_title: title }),
  },
  {
    name: "change a user's role",
    start: '/wp-admin/users.php',
    values: { login: ['ines', 'omar'], role: ['Author', 'Editor'] },
    async show(user, { login, role }) {
      await user.click(user.row(`${login}@`).getByRole('checkbox'))
      await user.choose('#new_role', role)
      await user.click('#changeit')
    },
    isRight: ({ some, all }, { login, role }) =>
      some('wp_usermeta', { user_id: all('wp_users', { user_login: login })[0].ID, meta_value: new RegExp(role, 'i') }),
  },
  {
    name: 'publish a post in the block editor',
    start: '/wp-admin/edit.php',
    values: { title: ['Easter hours', 'New oven'], text: ['We close at noon.', 'It arrives in June.'] },
    async show(user, { title, text }) {
      await user.click('.page-title-action')
      await user.click('.editor-post-title__input')
      await user.keys(title)
      await user.press('Enter')
      await user.keys(text)
      await user.click('.editor-post-publish-panel__toggle')
      await user.click('.editor-post-publish-panel .editor-post-publish-button')
      await user.page.locator('.post-publish-panel__postpublish').waitFor()
    },
    isRight: ({ some }, { title, text }) =>
      some('wp_posts', { post_title: title, post_status: 'publish', post_content: new RegExp(`<p>${text}</p>`) }),
  },
]
