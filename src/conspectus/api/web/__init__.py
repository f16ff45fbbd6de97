"""What the web app does, apart from HTTP.

offer      what the person who started the app lets requests use
runner     starts, watches and cancels jobs; each runs in a `worker` process, as a `task`
jobs/      a module for each kind of job
starts/    a module for each way to get documents
accounts   what a job read, as its map keeps it
maps       corrections and downloads
teaching   suggestions and choices; `classrooms` stores the graph that they are made in
overruling what counts where a choice and a correction disagree
ontologies an ontology's answers and files
reviews/   a module for each kind of blind review
"""
