<?php
// Installs a bakery's blog. The argument is the password of every account.
define('WP_INSTALLING', true);
(new mysqli('localhost', 'root', '', '', 0, getenv('DATABASE_SOCKET')))->query('create database wordpress');
require 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

wp_install('Corner Bakery', 'admin', 'admin@example.test', false, '', $argv[1]);
update_option('permalink_structure', '');
update_option('ping_sites', '');
wp_set_current_user(1);
update_user_meta(1, 'wp_persisted_preferences', [
    'core/edit-post' => ['welcomeGuide' => false],
    'core/edit-site' => ['welcomeGuide' => false, 'welcomeGuideStyles' => false],
    '_modified' => gmdate('c'),
]);
// WordPress would make these on the first visit to the site editor and the customizer, which is no user's change.
$styles = wp_insert_post([
    'post_type' => 'wp_global_styles',
    'post_title' => 'Custom Styles',
    'post_content' => '{"version": 2, "isGlobalStylesUserThemeJSON": true}',
    'post_status' => 'publish',
]);
wp_set_object_terms($styles, get_stylesheet(), 'wp_theme');
foreach (['categories', 'text', 'rss'] as $widget) update_option("widget_$widget", ['_multiwidget' => 1]);
// The samples link to other sites.
wp_delete_post(1, true);
wp_delete_post(2, true);

foreach (['maria' => 'editor', 'tom' => 'author', 'ines' => 'subscriber', 'omar' => 'subscriber'] as $name => $role) {
    wp_insert_user(['user_login' => $name, 'user_email' => "$name@example.test", 'user_pass' => $argv[1], 'role' => $role]);
}
$categories = array_map('wp_create_category', ['Bread', 'Cakes', 'News']);
$titles = ['Rye loaf', 'Lemon tart', 'Opening hours', 'Sourdough', 'Carrot cake', 'We are hiring', 'Bagels', 'Scones'];
foreach ($titles as $index => $title) {
    $post = wp_insert_post([
        'post_title' => $title,
        'post_content' => "<!-- wp:paragraph --><p>All about: $title.</p><!-- /wp:paragraph -->",
        'post_status' => 'publish',
        'post_category' => [$categories[$index % 3]],
        'tags_input' => [$index % 2 ? 'sweet' : 'daily'],
    ]);
    wp_insert_comment([
        'comment_post_ID' => $post,
        'comment_author' => "Reader $index",
        'comment_author_email' => "reader$index@example.test",
        'comment_content' => "Thank you for writing about $title.",
        'comment_approved' => $index % 2,
    ]);
}
foreach (['About us', 'Contact'] as $title) {
    wp_insert_post(['post_type' => 'page', 'post_title' => $title, 'post_content' => 'Since 1984.', 'post_status' => 'publish']);
}
