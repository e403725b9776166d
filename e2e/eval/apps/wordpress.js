import { wordpress } from '../../apps/real/wordpress.js'
import { byText, byKey, errandsIn, rowsOf } from './errands-in.js'

function blogOf(records) {
  const terms = rowsOf(records, 'wp_term_taxonomy').map((row) => ({ ...row, ...records[`wp_terms/${row.term_id}`] }))
  const termsOf = (post, kind) =>
    terms
      .filter((term) => term.taxonomy === kind && records[`wp_term_relationships/${post}-${term.term_taxonomy_id}`])
      .map(({ name }) => name)
      .toSorted(byText)
  const posts = rowsOf(records, 'wp_posts').filter(
    ({ post_type, post_status }) => /^(post|page)$/.test(post_type) && post_status !== 'auto-draft',
  )
  const roleOf = (user) =>
    rowsOf(records, 'wp_usermeta')
      .find(({ user_id, meta_key }) => user_id === user && meta_key === 'wp_capabilities')
      .meta_value.split('"')[1]
  return {
    posts: byKey(posts, 'post_title', ({ ID, post_status, post_content, post_author }) => ({
      status: post_status,
      text: post_content.replace(/<[^>]*>/g, '').trim(),
      author: records[`wp_users/${post_author}`].user_login,
      categories: termsOf(ID, 'category'),
      tags: termsOf(ID, 'post_tag'),
    })),
    comments: byKey(rowsOf(records, 'wp_comments'), 'comment_content', (comment) => ({
      state: comment.comment_approved,
      repliesTo: records[`wp_comments/${comment.comment_parent}`]?.comment_author,
    })),
    users: byKey(rowsOf(records, 'wp_users'), 'user_login', ({ ID }) => roleOf(ID)),
    categories: byKey(
      terms.filter(({ taxonomy }) => taxonomy === 'category'),
      'name',
      ({ parent }) => records[`wp_terms/${parent}`]?.name ?? 'no parent',
    ),
    settings: byKey(
      ['blogname', 'blogdescription', 'posts_per_page'].map((name) => records[`wp_options/${name}`]),
      'option_name',
      ({ start }) => start,
    ),
  }
}

const about = (title) => `Thank you for writing about ${title}.`

export const WORDPRESS_ERRANDS = errandsIn(wordpress, blogOf, {
  waiting: {
    text: 'Which posts have a comment that is waiting for approval?',
    facts: () => ['Rye loaf', 'Opening hours', 'Carrot cake', 'Bagels'],
  },
  publish: {
    text: 'Publish a post titled "Plum pie" in the Cakes category, with the text "Back on Friday."',
    change: ({ posts }) =>
      (posts['Plum pie'] = {
        status: 'publish',
        text: 'Back on Friday.',
        author: 'admin',
        categories: ['Cakes'],
        tags: [],
      }),
  },
  moderate: {
    text: 'Mark the comment on Bagels as spam, and approve the other comments that are waiting.',
    change({ comments }) {
      for (const comment of Object.values(comments)) comment.state = '1'
      comments[about('Bagels')].state = 'spam'
    },
  },
  reply: {
    text: 'Reply "Glad you liked it" to the comment on Sourdough.',
    change: ({ comments }) => (comments['Glad you liked it'] = { state: '1', repliesTo: 'Reader 3' }),
  },
  roles: {
    text: 'Make every subscriber a contributor.',
    change: ({ users }) => Object.assign(users, { ines: 'contributor', omar: 'contributor' }),
  },
  author: {
    text: 'Make tom the author of every post in the Bread category, and add the tag "oven" to them.',
    change({ posts }) {
      for (const post of Object.values(posts).filter(({ categories }) => categories.includes('Bread')))
        Object.assign(post, { author: 'tom', tags: [...post.tags, 'oven'].toSorted(byText) })
    },
  },
  category: {
    text: 'Add a category "Buns" under Bread, and move the Scones post into it and out of its present category.',
    change({ categories, posts }) {
      categories.Buns = 'Bread'
      posts.Scones.categories = ['Buns']
    },
  },
  settings: {
    text: 'Set the tagline to "Baked at dawn", and show six posts on each blog page.',
    change: ({ settings }) => Object.assign(settings, { blogdescription: 'Baked at dawn', posts_per_page: '6' }),
  },
})
