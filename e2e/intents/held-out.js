import { ARTICLE, DEBIAN, inLanguages, script, style } from './labels.js'

const JQUERY = script('/adminlte/plugins/jquery/jquery.min.js')
const library = (files, html = '') =>
  ARTICLE + html + files.map((file) => (file.endsWith('.css') ? style : script)(file)).join('')
const ALERTIFY = library([
  '/alertify/build/css/alertify.css',
  '/alertify/build/css/themes/default.css',
  '/alertify/build/alertify.js',
])
const JQUERY_UI = JQUERY + library(['/jqueryui/jquery-ui.css', '/jqueryui/jquery-ui.js'], '<div id=box>Saved.</div>')
const LAYUI = library(['/layui/dist/css/layui.css', '/layui/dist/layui.js'], '<div id=box></div>')
const ROWS = `Array.from({ length: 60 }, (_, n) => ['Item ' + n, n])`
const closers = (selector) => ({ close_dialog: selector, dismiss: selector })

/** Pages from projects that no rule was written with, labelled before any prediction on them was seen. */
export const HELD_OUT = [
  {
    html: ALERTIFY,
    prepare: `void alertify.confirm('Leave?')`,
    labels: { ...closers('.ajs-close,.ajs-cancel'), accept_cookies: null },
  },
  {
    html: ALERTIFY,
    prepare: `void alertify.prompt('Email', '')`,
    labels: { ...closers('.ajs-close,.ajs-cancel'), submit_form: '.ajs-ok', fill_email: '.ajs-input' },
  },
  { html: JQUERY_UI, prepare: `void $(box).dialog({ modal: true })`, labels: closers('.ui-dialog-titlebar-close') },
  {
    html: JQUERY_UI,
    prepare: `void $(box).empty().datepicker()`,
    labels: { pagination_next: null, pagination_prev: null, next_step: null, close_dialog: null },
  },
  {
    html: JQUERY + library(['/toastr/build/toastr.min.css', '/toastr/build/toastr.min.js']),
    prepare: `void toastr.info('Saved', '', { closeButton: true, timeOut: 0 })`,
    labels: { dismiss: '.toast-close-button' },
  },
  {
    html: library(['/notyf/notyf.min.css', '/notyf/notyf.min.js']),
    prepare: `void new Notyf({ dismissible: true, duration: 0 }).success('Saved')`,
    labels: { dismiss: '.notyf__dismiss-btn' },
  },
  {
    html: library(['/izitoast/dist/css/iziToast.css', '/izitoast/dist/js/iziToast.js']),
    prepare: `iziToast.info({ message: 'Saved', timeout: false })`,
    labels: { dismiss: '.iziToast-close' },
  },
  {
    html: library(['/tingle/dist/tingle.css', '/tingle/dist/tingle.js']),
    prepare: `void new tingle.modal().setContent('Saved').open()`,
    labels: closers('.tingle-modal__close'),
  },
  {
    html: LAYUI,
    prepare: `void layui.layer.confirm('离开?')`,
    labels: closers('.layui-layer-close,.layui-layer-btn1'),
  },
  {
    html: LAYUI,
    prepare: `void layui.layer.prompt({ formType: 1 })`,
    labels: { fill_password: '.layui-layer-input', submit_form: '.layui-layer-btn0' },
  },
  {
    html: LAYUI,
    prepare: `void layui.laypage.render({ elem: 'box', count: 90, curr: 3 })`,
    labels: { pagination_next: '.layui-laypage-next', pagination_prev: '.layui-laypage-prev' },
  },
  {
    html:
      JQUERY +
      library(['/steps/build/jquery.steps.js'], `<div id=box>${'<h1>Step</h1><div><input></div>'.repeat(3)}</div>`),
    prepare: `void $(box).steps({ startIndex: 1 })`,
    labels: { next_step: '[href="#next"]', back_navigation: '[href="#previous"]' },
  },
  {
    html: library(['/gridjs/dist/theme/mermaid.css', '/gridjs/dist/gridjs.umd.js'], '<div id=box></div>'),
    prepare: `void new gridjs.Grid({ columns: ['Name', 'Stock'], data: ${ROWS}, search: true, pagination: true }).render(box)`,
    labels: {
      search_field: '.gridjs-search-input',
      pagination_next: '.gridjs-pages>:last-child',
      pagination_prev: null,
    },
  },
  {
    html: library(['/tabulator/dist/css/tabulator.css', '/tabulator/dist/js/tabulator.js'], '<div id=box></div>'),
    prepare: `void new Tabulator(box, { data: ${ROWS}.map(([name, stock]) => ({ name, stock })), autoColumns: true, pagination: true, paginationSize: 10, paginationInitialPage: 3 })`,
    labels: { pagination_next: '[data-page=next]', pagination_prev: '[data-page=prev]', search_field: null },
  },
  {
    html: library(
      ['/datatables/dist/style.css', '/datatables/dist/umd/simple-datatables.js'],
      '<table id=box></table>',
    ),
    prepare: `void new simpleDatatables.DataTable(box, { data: { headings: ['Name', 'Stock'], data: ${ROWS} } })`,
    labels: {
      search_field: '.datatable-input',
      pagination_next: '.datatable-pagination-list-item:last-child>*',
      pagination_prev: null,
    },
  },
  {
    html: JQUERY + library(['/cookiebar/jquery.cookiebar.css', '/cookiebar/jquery.cookiebar.js']),
    prepare: `void $.cookieBar({ declineButton: true })`,
    labels: { accept_cookies: '.cb-enable', reject_cookies: '.cb-disable' },
  },
  ...inLanguages('en fr', (language) => ({
    html: library(['/cookiecraft/dist/cookiecraft.css', '/cookiecraft/dist/cookiecraft.js']),
    prepare: `void new CookieCraft.CookieConsent({ language: '${language}', categories: { analytics: { enabled: true, label: 'A', description: 'B' } } }).init()`,
    labels: { accept_cookies: '[data-action=accept]', reject_cookies: '[data-action=reject]' },
  })),

  ...inLanguages('en de fr es it pt_BR nl pl ru tr ja_JP zh ko', (language) => ({
    path: `/appbuilder/home.${language}.html`,
    labels: { auth_action: '[href="/login/"]' },
  })),
  ...inLanguages('de ru zh ko', (language) => ({
    path: `/appbuilder/login.${language}.html`,
    labels: {
      fill_username: '#username',
      fill_password: '#password',
      auth_action: 'input[type=submit]',
      submit_form: 'input[type=submit]',
      fill_email: null,
    },
  })),
  ...inLanguages('fr pl tr ja_JP', (language) => ({
    path: `/appbuilder/add.${language}.html`,
    labels: {
      fill_username: '#username',
      fill_email: '#email',
      fill_password: '#password',
      submit_form: 'button[type=submit]',
      primary_cta: 'button[type=submit]',
      back_navigation: '[href="/back"]',
    },
  })),
  ...inLanguages('en it', (language) => ({
    path: `/appbuilder/list.${language}.html`,
    labels: {
      pagination_next: '.pagination [href$="View=1"]',
      pagination_prev: null,
      back_navigation: '[href="/back"]',
      close_dialog: null,
    },
  })),
  {
    path: '/creative/dist/index.html',
    labels: { primary_cta: '.masthead .btn', fill_email: '#email', auth_action: null, search_field: null },
  },
  {
    path: `${DEBIAN}/doc/python-attr-doc/html/hashing.html`,
    labels: {
      search_field: '[name=q]',
      pagination_next: '[href="api.html"]',
      pagination_prev: '[href="comparison.html"]',
      next_step: '[rel=next]',
      main_content: '.document',
    },
  },
  {
    path: `${DEBIAN}/doc/python-flask-doc/html/shell.html`,
    labels: {
      search_field: '[name=q]',
      pagination_next: '[href="patterns/index.html"]',
      pagination_prev: '[href="server.html"]',
      submit_form: '[type=submit]',
      main_content: '.body',
    },
  },
  ...inLanguages('ko sv pt es zh_CN', (language) => ({
    path: `${DEBIAN}/doc/installation-guide-amd64/${language}/ch01s01.html`,
    labels: { pagination_next: '[accesskey=n]', pagination_prev: '[accesskey=p]', main_content: 'body>.sect1' },
  })),
]
