<?php
// Prints every row of the database as JSON.
$database = new mysqli('localhost', 'root', '', 'wordpress', 0, getenv('DATABASE_SOCKET'));
$rows = [];
foreach ($database->query('show tables')->fetch_all() as [$table]) {
    $columns = match ($table) {
        'wp_term_relationships' => "concat(object_id, '-', term_taxonomy_id) as id, object_id",
        'wp_options' => 'option_name, md5(option_value) as digest, left(option_value, 300) as start',
        default => '*',
    };
    foreach ($database->query("select $columns from $table") as $row) $rows[] = ['table' => $table, 'row' => $row];
}
echo json_encode($rows, JSON_INVALID_UTF8_SUBSTITUTE);
