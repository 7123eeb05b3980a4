package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/overlay"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/project"
)

// ProjectOptions say how to find the project's files. They come from flags and variables, never from a configuration.
type ProjectOptions struct {
	Connection
	ConfigFile string
	Choice     config.Choice
	// Maps is nil unless folders were named in place of the configured ones.
	Maps []string
	// SnapshotFile stands in for GitHub, and DiskOnly is set for a job that needs neither.
	SnapshotFile string
	DiskOnly     bool
	// AskFirst spends a request on the files, for a job that could not start again.
	AskFirst bool
}

// projectState is what the run knows of the project's files.
type projectState struct {
	*project.Project
	// finder is nil if the files are those on the disk, or in a snapshot.
	finder     *project.Finder
	connection Connection
	// repository is OWNER/NAME, if anything names it.
	repository string
	// mayBeOutdated is set when the job failed on a file that the default branch may have mended since.
	mayBeOutdated bool
	// waiting are the warnings about files that are only a guess so far.
	waiting []string
}

// OpenProject sets the app's configuration. It may be a guess, which makes the job fail so that ShouldStartAgain is true.
func (a *App) OpenProject(ctx context.Context, o ProjectOptions) (err error) {
	if a.project.finder == nil { // otherwise the job is starting again, with the right files
		a.project.Project, err = a.findProject(ctx, o)
	}
	if err != nil {
		return err
	}
	a.Config = a.project.Config
	a.ConfigFile = a.project.ConfigFile
	a.Files = a.project.Files
	a.project.mayBeOutdated = a.project.Fault != nil
	if a.project.finder == nil || a.project.finder.IsConfirmed() {
		a.announceProject()
	}
	return a.project.Fault
}

func (a *App) findProject(ctx context.Context, o ProjectOptions) (*project.Project, error) {
	if o.SnapshotFile != "" {
		a.loaded, _ = snapshot.ReadFile(o.SnapshotFile) // the job reports a failure, after the faults of its flags
	}
	if a.loaded != nil {
		o.Choice.To = a.loaded.To.Ref
		o.Choice.Tags = append(o.Choice.Tags, a.loaded.From.Ref)
	}
	local := project.OnDisk(cmp.Or(o.ConfigFile, config.Find(".")), o.Choice, string(o.checkout()))
	if o.ConfigFile != "" || o.DiskOnly || a.loaded != nil {
		a.project.repository = a.nameRepository(ctx, o, local.Config)
	}
	if o.ConfigFile != "" || o.DiskOnly {
		return local, nil
	}
	a.project.connection = o.withDefaults(local.Config, a.Getenv)
	if o.SnapshotFile != "" {
		return a.projectOfSnapshot(ctx, o, local)
	}
	opts, isFound := a.locateProject(ctx, o, a.project.connection.Repo, local)
	a.project.repository = opts.Repository
	if !isFound {
		if here := checkout.Dir(".").Unreadable(ctx); local.ConfigFile != "" && here != nil && len(here.Remotes) == 0 {
			a.Listener.Warn("git cannot read this checkout, and nothing says whose it is, so the project's files are those on the disk, " +
				"without any later correction on the default branch")
		}
		return local, nil
	}
	opts.CacheDir = a.project.connection.cacheDir()
	a.project.finder = project.NewFinder(opts)
	guess := a.project.finder.Guess(ctx)
	if !o.AskFirst {
		return guess, nil
	}
	current, _, err := a.fetchProject(ctx)
	if err != nil { // the job meets the same failure, and reports it in its own way
		a.project.finder = nil
		return guess, nil
	}
	return current, nil
}

// nameRepository is for a run that does not look for the project's files on GitHub. It is empty if nothing names one.
func (a *App) nameRepository(ctx context.Context, o ProjectOptions, local *config.Config) string {
	if a.loaded != nil {
		return a.loaded.Repository.Name
	}
	repo, _, err := github.Locate(o.withDefaults(local, a.Getenv).Repo, o.checkout().Remotes(ctx), a.Getenv)
	if err != nil {
		return ""
	}
	return repo.String()
}

// withDefaults adds what the disk's configuration says about reaching the repository.
func (o ProjectOptions) withDefaults(local *config.Config, getenv func(string) string) Connection {
	c := o.Connection
	c.Repo = cmp.Or(c.Repo, getenv("GH_REPO"), local.Repo)
	c.CacheDir = cmp.Or(c.CacheDir, local.Paths(local.CacheDir)[0])
	c.NoCache = c.NoCache || (local.NoCache != nil && *local.NoCache)
	return c
}

// locateProject names the repository and chooses its checkout. It is not found if the disk alone is to be read:
// for a configuration outside a checkout, and for a repository that nothing names, which the job will report.
func (a *App) locateProject(ctx context.Context, o ProjectOptions, name string, local *project.Project) (opts project.Options, isFound bool) {
	repo, endpoints, err := github.Locate(name, o.checkout().Remotes(ctx), a.Getenv)
	if err != nil {
		return opts, false
	}
	opts = project.Options{Repository: repo.String(), Host: endpoints.REST, Choice: o.Choice, Maps: o.Maps}
	here := checkout.Dir(".")
	remotes := here.Remotes(ctx)
	unreadable := here.Unreadable(ctx)
	if unreadable != nil {
		remotes = unreadable.Remotes
	}
	isCurrent := slices.ContainsFunc(remotes, repo.IsAt)
	opts.MayBeFork = !isCurrent && local.ConfigFile != "" && slices.ContainsFunc(remotes, repo.HasNameOf)
	opts.KeepsConfig = opts.MayBeFork && !repo.IsAt(local.Config.Repo)
	switch {
	case (isCurrent || opts.MayBeFork) && unreadable != nil:
		opts.Checkout, opts.Start, opts.IsUnreadable = unreadable.Top, unreadable.Path, true
	case isCurrent, opts.MayBeFork:
		opts.Checkout, opts.Start, _ = here.WorkingTree(ctx)
	case local.ConfigFile != "", local.Config.ReleaseYML && !repo.InCheckout && config.FindReleaseYML(".") != "":
		return opts, false
	case repo.InCheckout:
		opts.Checkout, _, _ = o.checkout().WorkingTree(ctx)
	}
	return opts, true
}

func (a *App) projectOfSnapshot(ctx context.Context, o ProjectOptions, local *project.Project) (*project.Project, error) {
	snap := a.loaded
	if snap == nil || snap.Project == nil {
		return local, nil
	}
	opts, isFound := a.locateProject(ctx, o, snap.Repository.Name, local)
	if !isFound {
		return local, nil
	}
	return project.NewFinder(opts).FromSnapshot(ctx, snap.Project)
}

func (a *App) fetchProject(ctx context.Context) (current *project.Project, isChanged bool, err error) {
	session, err := a.Connect(ctx, a.project.connection)
	if err != nil {
		return nil, false, err
	}
	defer a.Close() // the configuration may ask for another connection
	return a.project.finder.Fetch(ctx, graphql.HeldBy(session))
}

// refetchFiles is for a job that runs while the default branch moves. The configuration stays as it began.
func (a *App) refetchFiles(ctx context.Context) (overlay.Files, error) {
	a.project.finder.ForgetTip()
	current, _, err := a.fetchProject(ctx)
	if err != nil {
		return overlay.Files{}, err
	}
	return current.Files, current.Fault
}

// checkProject is the rider of the session's queries, until one has confirmed the project's files.
func (a *App) checkProject(ctx context.Context, q *graphql.Query) (read func() error) {
	readGuess := a.project.finder.Check(ctx, q)
	return func() error {
		err := readGuess()
		if err == nil {
			a.announceProject()
		}
		return err
	}
}

// announceProject says, once, where the files came from and what is doubtful in them.
func (a *App) announceProject() {
	a.announced.Do(func() {
		if a.project.Origin != "" {
			a.Listener.Info(a.project.Origin)
		}
		for _, file := range a.project.Contested {
			a.Listener.Warn(fmt.Sprintf("%s was changed on the default branch, but this checkout has a copy of its own, which is used; "+
				"if the other is a later correction, copy it here", file))
		}
		for _, warning := range a.project.waiting {
			a.Listener.Warn(warning)
		}
	})
}

func (a *App) isGuessing() bool { return a.project.finder != nil && !a.project.finder.IsConfirmed() }

// warnOfProject holds a warning back until the files that it is about are known to be current.
func (a *App) warnOfProject(warning string) {
	if a.isGuessing() {
		a.project.waiting = append(a.project.waiting, warning)
	} else {
		a.Listener.Warn(warning)
	}
}

// blameProject notes that the job is failing on a file, if that is one of the project's.
func (a *App) blameProject(name string, err error) error {
	c := a.Config
	if err != nil && slices.Contains(c.Paths(slices.Concat(c.SectionFiles, c.TemplateFiles())...), name) {
		a.project.mayBeOutdated = true
	}
	return err
}

// blameMaps is blameProject for a folder of maps, which is the project's wherever it is in the checkout.
func (a *App) blameMaps(dir string, err error) error {
	if _, isInside := a.Files.Within(dir); err != nil && isInside {
		a.project.mayBeOutdated = true
	}
	return err
}

// ShouldStartAgain reports whether a job failed only because it began with the wrong project files, and fetches the right ones.
// If not, it returns the error to report.
func (a *App) ShouldStartAgain(ctx context.Context, jobErr error) (bool, error) {
	isWrong := errors.Is(jobErr, project.ErrWrongGuess)
	isSuspect := jobErr != nil && a.project.mayBeOutdated
	if a.isGuessing() && (isWrong || isSuspect) {
		current, isChanged, err := a.fetchProject(ctx)
		switch {
		case err != nil && isWrong:
			return false, err
		case err == nil && (isChanged || isWrong):
			a.project.Project = current
			a.project.waiting = nil
			return true, nil
		case err == nil:
			a.project.Project = current
		}
	}
	if a.project.finder != nil {
		a.announceProject()
	}
	return false, jobErr
}

// writableMaps returns the folders of maps for a job that writes to the last of them.
func (a *App) writableMaps(given []string, purpose string) ([]string, error) {
	folders := mapFolders(given)
	if len(folders) == 0 {
		a.project.mayBeOutdated = true
		return nil, failure.WithHint(failure.Input("--maps is missing"), "name the folder to %s in", purpose)
	}
	if a.Files.IsOnlyVirtual(folders[len(folders)-1]) {
		return nil, failure.WithHint(failure.Input("the project's maps are on GitHub, and this folder is no checkout of it"),
			"run this in a checkout, or name a folder with --maps")
	}
	return folders, nil
}
