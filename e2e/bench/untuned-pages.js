/** These show whether the results carry over. Never tune on one: if you have, replace it. */
export const UNTUNED = {
  'sb-tables': '/sbadmin2/tables.html',
  'sb-cards': '/sbadmin2/cards.html',
  'lte-mailbox': '/adminlte/pages/mailbox/mailbox.html',
  'lte-profile': '/adminlte/pages/examples/profile.html',
  'lte-shop': '/adminlte/pages/examples/e-commerce.html',
  'pg-strings': '/postgresql/functions-string.html',
  'sqlite-dates': '/sqlite/lang_datefunc.html',
  'py-argparse': '/python/library/argparse.html',
}
