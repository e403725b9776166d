<?php
// A plugin that keeps WordPress, and the pages that it serves, from asking any other server for anything.
add_filter('pre_http_request', fn() => new WP_Error('offline', 'This site is offline.'));
add_filter('pre_option_show_avatars', fn() => '0');
add_filter('get_avatar_url', fn() => 'data:,');
add_filter('should_load_remote_block_patterns', '__return_false');
add_filter('admin_email_check_interval', '__return_zero');
add_filter('wp_resource_hints', '__return_empty_array');
remove_action('wp_head', 'print_emoji_detection_script', 7);
add_action('admin_init', function () {
    remove_action('admin_print_scripts', 'print_emoji_detection_script');
    foreach (['core', 'plugins', 'themes'] as $part) remove_action('admin_init', "_maybe_update_$part");
}, 0);
add_action('wp_dashboard_setup', fn() => remove_meta_box('dashboard_primary', 'dashboard', 'side'));
add_action('admin_bar_menu', fn($bar) => $bar->remove_node('wp-logo'), 99);

add_filter('wp_mail_from', fn() => 'wordpress@example.test');
add_filter('pre_wp_mail', fn() => getenv('SMTP_PORT') ? null : true);
add_action('phpmailer_init', function ($mailer) {
    $mailer->isSMTP();
    $mailer->Host = '127.0.0.1';
    $mailer->Port = (int) getenv('SMTP_PORT');
});
add_filter('pre_option_upload_path', fn() => getenv('UPLOADS'));
