import { ARTICLE, DEBIAN, inLanguages, script, SHOWN, style } from './labels.js'

const govuk = (component, example) => ({
  html: style('/govuk/dist/govuk/govuk-frontend.min.css') + ARTICLE,
  parts: [`/govuk/dist/govuk/components/${component}/template-${example}.html`],
})

/** Pages that the rules were written and corrected with. */
export const DEVELOPMENT = [
  ...inLanguages('en de fr es it pl ru tr zh', (lang) => ({
    html: `${ARTICLE}<script>klaroConfig = { lang: '${lang}', acceptAll: true, services: [{ name: 'a', purposes: ['analytics'] }] }</script>${script('/klaro/dist/klaro.js')}`,
    prepare: SHOWN,
    labels: { accept_cookies: '.cm-btn-success', reject_cookies: '.cn-decline' },
  })),
  {
    html: ARTICLE + style('/osano/build/cookieconsent.min.css') + script('/osano/build/cookieconsent.min.js'),
    prepare: `cookieconsent.initialise({ type: 'opt-in' })`,
    labels: { accept_cookies: '.cc-allow', reject_cookies: '.cc-deny', dismiss: '.cc-deny' },
  },
  {
    ...govuk('cookie-banner', 'default'),
    labels: { accept_cookies: '[value=accept]', reject_cookies: '[value=reject]' },
  },
  { ...govuk('pagination', 'default'), labels: { pagination_next: '[rel=next]', pagination_prev: '[rel=prev]' } },
  { ...govuk('pagination', 'last-page'), labels: { pagination_next: null, pagination_prev: '[rel=prev]' } },
  { ...govuk('back-link', 'default'), labels: { back_navigation: '.govuk-back-link', next_step: null } },
  {
    path: '/gentelella/production/form_validation.html',
    labels: {
      fill_email: '#email',
      fill_password: '#password',
      submit_form: '#send',
      search_field: '.top_search input',
      main_content: '.right_col',
    },
  },
  {
    path: `${DEBIAN}/developers-reference/de/scope.html`,
    labels: {
      pagination_next: '[href="new-maintainer.html"]',
      pagination_prev: '[href="index.html"]',
      search_field: '[name=q]',
      main_content: '.body',
    },
  },
  {
    path: `${DEBIAN}/doc/maint-guide-ru/html/first.ru.html`,
    labels: {
      pagination_next: '[accesskey=n]',
      pagination_prev: '[accesskey=p]',
      main_content: '.chapter',
      search_field: null,
    },
  },
  {
    path: '/adminlte/pages/examples/login.html',
    labels: {
      fill_email: '[type=email]',
      fill_username: '[type=email]',
      fill_password: '[type=password]',
      auth_action: '[type=submit]',
      submit_form: '[type=submit]',
      primary_cta: '[type=submit]',
      close_dialog: null,
    },
  },
  {
    path: '/adminlte/pages/examples/register.html',
    labels: { fill_password: '[placeholder=Password]', auth_action: '[type=submit]', submit_form: '[type=submit]' },
  },
  {
    path: '/adminlte/pages/examples/lockscreen.html',
    labels: { fill_password: '[type=password]', submit_form: 'button', fill_email: null },
  },
  {
    path: '/adminlte/pages/UI/modals.html',
    prepare: `$('#modal-default').modal('show')`,
    labels: {
      close_dialog: '#modal-default [data-dismiss]',
      dismiss: '#modal-default [data-dismiss]',
      primary_cta: '#modal-default .btn-primary',
    },
  },
  {
    path: '/adminlte/pages/examples/e-commerce.html',
    labels: {
      primary_cta: '.btn-primary.btn-lg',
      main_content: '.content-wrapper,.content-wrapper>.content',
      accept_cookies: null,
    },
  },
  {
    path: '/sbadmin2/login.html',
    labels: {
      fill_email: '[type=email]',
      auth_action: '.btn-primary',
      submit_form: '.btn-primary',
      primary_cta: '.btn-primary',
    },
  },
  {
    path: '/sbadmin2/404.html',
    labels: { back_navigation: '.text-center>a[href="index.html"]', search_field: '.navbar-search input' },
  },
  { path: '/sbadmin2/tables.html', labels: { pagination_next: '#dataTable_next a', pagination_prev: null } },
  {
    path: '/python/library/argparse.html',
    labels: {
      pagination_next: '[href="getopt.html"]',
      pagination_prev: '[href="time.html"]',
      search_field: '[name=q]',
      main_content: '.body',
      auth_action: null,
    },
  },
  {
    path: '/postgresql/sql-select.html',
    labels: { pagination_next: '[accesskey=n]', pagination_prev: '[accesskey=p]', main_content: '.refentry' },
  },
]
