# Makes the database, from the site's folder. The argument is every user's password.
require './config/environment'

ActiveRecord::Base.connection.migration_context.migrate
ActiveRecord::Base.descendants.each(&:reset_column_information)
Redmine::DefaultData::Loader.load('en')
Setting.login_required = '1'
Setting.gravatar_enabled = '0'
Setting.enabled_scm = []
Setting.mail_from = 'redmine@example.test'

admin = User.current = User.find_by_login('admin')
admin.update!(password: ARGV[0], must_change_passwd: false, mail: 'admin@example.test')
people = %w[Maria Tom Ines Omar].map do |name|
  login = name.downcase
  User.create!(login: login, firstname: name, lastname: 'Reed', mail: "#{login}@example.test", password: ARGV[0])
end
# Redmine would otherwise store a user's preferences when they first look at a page.
[admin, *people].each { |user| user.pref.save! }
Group.create!(name: 'Volunteers', users: people.last(2))

project = Project.create!(name: 'Library', identifier: 'library')
Project.create!(name: 'Garden', identifier: 'garden')
[admin, *people.first(3)].zip(Role.givable.cycle) { |user, role| Member.create!(project: project, user: user, roles: [role]) }
versions = %w[Spring Autumn].map { |name| project.versions.create!(name: name) }
%w[Building Books].each { |name| project.issue_categories.create!(name: name) }

%w[Paint Measure Clean].product(['the hall', 'the shelves', 'the stairs', 'the desk']).each_with_index do |words, index|
  issue = Issue.create!(project: project, tracker: Tracker.sorted[index % 3], author: people[index % 3],
                        subject: words.join(' '), assigned_to: [admin, people[0]][index % 2],
                        fixed_version: versions[index % 2]).reload
  issue.init_journal(people[1], 'I can help on Friday.')
  issue.save!
  TimeEntry.create!(issue: issue, user: admin, author: admin, hours: 1 + index % 3, spent_on: Date.today,
                    activity: TimeEntryActivity.first)
end
IssueRelation.create!(issue_from: Issue.find(2), issue_to: Issue.find(3), relation_type: 'relates')
Watcher.create!(watchable: Issue.find(2), user: people[2])

news = News.create!(project: project, author: admin, title: 'Closed in May', description: 'The floor is being laid.')
news.comments.create!(author: people[0], comments: 'Where do returns go?')
WikiPage.new(wiki: project.reload.wiki, title: 'Wiki').save_with_content(WikiContent.new(text: 'Keys are at the desk.', author: admin))
