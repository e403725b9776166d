/** The pages that the targets are set on. */
export const CORPUS = {
  todomvc: '/todomvc/index.html',
  'sb-login': '/sbadmin2/login.html',
  'lte-dashboard': '/adminlte/index.html',
  'lte-forms': '/adminlte/pages/forms/general.html',
  'lte-tables': '/adminlte/pages/tables/data.html',
  swagger: '/swagger/index.html',
  aggrid: '/aggrid/index.html',
  tiddlywiki: '/tiddlywiki/index.html',
  'pg-select': '/postgresql/sql-select.html',
  'sqlite-select': '/sqlite/lang_select.html',
  'py-stdtypes': '/python/library/stdtypes.html',
  'py-genindex': '/python/genindex-all.html',
}
