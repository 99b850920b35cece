"""The further limits on an edit that nobody on the team has vouched for, such as a proposer's or a model's."""
